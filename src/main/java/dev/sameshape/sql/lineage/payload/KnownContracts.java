package dev.sameshape.sql.lineage.payload;

import dev.sameshape.bytes.BoundedCache;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.load.ContractSource;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.function.Reads;
import dev.sameshape.tree.CallException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the contracts that SQL names, to tell where their fields are read. Thread-safe. */
public final class KnownContracts {
  private final Supplier<List<ContractSource>> finder;
  private final Consumer<String> faults;
  private final BoundedCache<List<@Nullable Object>, Optional<Blueprint>> blueprints =
      new BoundedCache<>(Contracts.KEPT);
  private List<ContractSource> sources = Collections.emptyList();
  private @Nullable Contracts contracts;

  /**
   * @param finder gives the places to search, when the SQL first names a contract
   * @param faults is told why a contract cannot be had, whose paths are then not known
   */
  public KnownContracts(Supplier<List<ContractSource>> finder, Consumer<String> faults) {
    this.finder = finder;
    this.faults = faults;
  }

  /**
   * A record of a contract; null if that cannot be had.
   *
   * @param implementation for an interface, the one that is named; null for any of them
   * @param form the function that gives it: as JSON, as a row, or as the rows of its tables
   */
  synchronized @Nullable Blueprint of(String name, @Nullable String implementation, Reads form) {
    return blueprints
        .get(
            Arrays.asList(name, implementation, form),
            key -> {
              try {
                Contract contract = contracts().get(Contracts.withoutPin(name));
                return Optional.of(
                    ContractBlueprint.of(
                        contract,
                        contract.isInterface()
                            ? implementations(contract, implementation)
                            : Collections.singletonList(contract),
                        form));
              } catch (CallException fault) {
                faults.accept(String.valueOf(fault.getMessage()));
                return Optional.empty();
              }
            })
        .orElse(null);
  }

  private Contracts contracts() {
    if (contracts == null) {
      sources = finder.get();
      contracts = new Contracts(sources);
    }
    return contracts;
  }

  private List<Contract> implementations(Contract view, @Nullable String named) {
    Set<String> names = new TreeSet<>();
    if (named != null) {
      names.add(named);
    } else {
      sources.forEach(source -> names.addAll(source.names()));
    }
    List<Contract> found = new ArrayList<>();
    for (String name : names) {
      try {
        Contract other = named != null ? contracts().get(name) : contracts().find(name);
        Optional.ofNullable(other).map(each -> each.as(view)).ifPresent(found::add);
      } catch (CallException fault) {
        faults.accept(String.valueOf(fault.getMessage()));
      }
    }
    return found;
  }
}
