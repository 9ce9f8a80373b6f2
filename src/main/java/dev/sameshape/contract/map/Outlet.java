package dev.sameshape.contract.map;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Violation;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Cells;
import org.jspecify.annotations.Nullable;

/**
 * Passes on to the caller's sink what it may see: each finding once, though a payload may be mapped
 * a second time, and none of the payload's text in a fault if the payload has personal data.
 */
final class Outlet implements RecordSink {
  private final Secrets secrets;
  private RecordSink sink = new Violations();
  private int handedOver;
  private int met;

  Outlet(Secrets secrets) {
    this.secrets = secrets;
  }

  /** Turns to the next payload. */
  void begin(RecordSink next) {
    sink = next;
    handedOver = 0;
    met = 0;
  }

  void again() {
    met = 0;
  }

  private boolean isNew() {
    boolean isNew = ++met > handedOver;
    handedOver = Math.max(handedOver, met);
    return isNew;
  }

  @Override
  public boolean wantsChecks() {
    return sink.wantsChecks();
  }

  @Override
  public boolean takesHalfPairs() {
    return sink.takesHalfPairs();
  }

  @Override
  public void violation(Violation violation) {
    if (isNew()) {
      sink.violation(secrets.areKept ? violation.discreet() : violation);
    }
  }

  @Override
  public void deletion() {
    if (isNew()) {
      sink.deletion();
    }
  }

  @Override
  public void unchanged(Field field) {
    if (isNew()) {
      sink.unchanged(field);
    }
  }

  @Override
  public void blank() {
    if (isNew()) {
      sink.blank();
    }
  }

  @Override
  public void record(int position, Contract contract, Cells row) {
    if (isNew()) {
      sink.record(position, contract, row);
    }
  }

  @Override
  public void lost(@Nullable Integer position, Violation violation) {
    if (isNew()) {
      boolean isPlain = !secrets.areKept || violation.equals(PayloadMapper.BLANK);
      sink.lost(position, isPlain ? violation : violation.discreet());
    }
  }

  @Override
  public void unreadable(DataException fault) {
    sink.unreadable(secrets.areKept ? fault.withoutText() : fault);
  }
}
