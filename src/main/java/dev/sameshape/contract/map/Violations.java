package dev.sameshape.contract.map;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Violation;
import dev.sameshape.value.Cells;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects every violation of a payload, and counts its records. */
public final class Violations implements RecordSink {
  private final List<Violation> found = new ArrayList<>();
  private int records;
  private boolean wantsChecks = true;

  /** Collects only the violations that lose data. */
  static Violations ofLosses() {
    Violations losses = new Violations();
    losses.wantsChecks = false;
    return losses;
  }

  public List<Violation> list() {
    return found;
  }

  public int records() {
    return records;
  }

  @Override
  public boolean wantsChecks() {
    return wantsChecks;
  }

  @Override
  public void violation(Violation violation) {
    found.add(violation);
  }

  @Override
  public void record(int position, Contract contract, Cells row) {
    records++;
  }

  @Override
  public void lost(@Nullable Integer position, Violation violation) {
    found.add(violation);
  }
}
