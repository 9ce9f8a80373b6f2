package dev.sameshape.contract.load;

import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.contract.Meaning;
import dev.sameshape.contract.Policy;
import dev.sameshape.contract.Privacy;
import dev.sameshape.contract.TableRules;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles one contract from its file and those of its interfaces, noting every fault. */
final class ContractCompiler {
  private final Contracts files;
  private final Faults faults;
  private final Map<String, FieldSettings> fields = new LinkedHashMap<>();

  /** The top-level fields that an implementation's records have. */
  private final Set<String> selected = new HashSet<>();

  ContractCompiler(Contracts files, Faults faults) {
    this.files = files;
    this.faults = faults;
  }

  Contract compile(String name, ContractFile file) {
    Definition own = new Definition(name, file, faults);
    List<Definition> interfaces = interfacesOf(own);
    // For the keys that an interface passes on.
    Settings impl = new Settings(new HashMap<>());
    for (Definition definition : interfaces) {
      addProps(definition);
      impl.byKey.putAll(definition.impl.byKey);
    }
    impl.byKey.putAll(own.impl.byKey);
    Setting extendInfo = impl.get("extendInfo");
    fields.values().stream().filter(f -> f.isTrue("required")).forEach(f -> selected.add(f.name));
    addProps(own);
    Map<String, FieldSettings> byFullName = FieldSettings.byFullName(fields.values());
    readSelection(own, byFullName);
    passOnScalar(impl, byFullName.values());
    selected.addAll(own.props.keySet());

    TableRules tableRules = TableCompiler.compile(name, impl, byFullName);
    byFullName.forEach((full, field) -> field.ordersVersions = tableRules.latestBy.contains(full));
    List<Field> all = FieldCompiler.all(fields.values(), Policy.STRICT);
    Stream.of(
            tableRules.key.stream(),
            tableRules.latestBy.stream(),
            all.stream().filter(field -> selected.contains(field.name())).map(field -> field.sumOf))
        .flatMap(needed -> needed.map(byFullName::get).filter(Objects::nonNull))
        .forEach(needed -> selected.add(needed.topName));
    List<Field> shown =
        all.stream().filter(f -> own.isInterface || selected.contains(f.name())).collect(toList());
    checkNames(extendInfo);
    if (shown.isEmpty() && extendInfo == null && !own.isInterface) {
      own.whole.fault("the contract has no fields");
    }
    Layout layout = own.isInterface ? null : LayoutCompiler.compile(own.impl);
    Privacy privacy = PrivacyCompiler.compile(own, interfaces, all, layout);
    String rest = extendInfo == null ? null : extendInfo.text();
    faults.throwIfAny();
    List<String> names = interfaces.stream().map(parent -> parent.name).collect(toList());
    Meaning meaning =
        Meanings.of(
            impl,
            privacy.ignored,
            shown.stream().map(field -> fields.get(field.name())).collect(toList()));
    return new Contract(name, shown, rest, all, names, layout, tableRules, privacy, meaning);
  }

  /** The interfaces that a contract builds on, the outermost first. */
  private List<Definition> interfacesOf(Definition own) {
    List<Definition> chain = new ArrayList<>();
    List<String> names = new ArrayList<>();
    names.add(own.name);
    for (Setting parent = own.parent(); parent != null; parent = chain.get(0).parent()) {
      String name = parent.text().trim();
      ContractFile file = files.file(name);
      boolean circular = names.contains(name);
      names.add(name);
      if (circular) {
        parent.fault("the interfaces are circular: " + String.join(" -> ", names));
      } else if (file == null) {
        parent.fault(files.notFound("interface", name));
      } else {
        chain.add(0, new Definition(name, file, faults));
        if (chain.get(0).isInterface) {
          continue;
        }
        parent.fault("'" + name + "' is an implementation, not an interface");
      }
      throw faults.exception();
    }
    return chain;
  }

  private void addProps(Definition definition) {
    definition.props.forEach(
        (name, prop) -> {
          FieldSettings inherited = fields.get(name);
          if (inherited == null) {
            fields.put(name, new FieldSettings(name, null, prop));
          } else {
            inherited.refine(prop);
          }
        });
  }

  /** It means just what it would on each String, so that is where it is kept. */
  private static void passOnScalar(Settings impl, Collection<FieldSettings> all) {
    Setting scalar = impl.byKey.remove("scalar");
    if (scalar != null && scalar.isTrue()) {
      all.stream()
          .filter(field -> field.type().equals(Type.STRING))
          .forEach(field -> field.byKey.putIfAbsent("scalar", scalar));
    }
  }

  private void readSelection(Definition own, Map<String, FieldSettings> byFullName) {
    own.impl
        .members("sameAs")
        .forEach(
            (name, path) -> {
              FieldSettings field = select(name, path, byFullName);
              if (field != null) {
                field.setDefaultPath(path);
              }
            });
    own.impl.oneOrMany("required").forEach(name -> select(name.text(), name, byFullName));
  }

  /** Includes a named field, with the structs around it. */
  private @Nullable FieldSettings select(
      String name, Setting place, Map<String, FieldSettings> byFullName) {
    FieldSettings field = byFullName.get(name);
    if (field == null) {
      place.unknown("field", name, byFullName.keySet());
    } else {
      selected.add(field.topName);
    }
    return field;
  }

  private void checkNames(@Nullable Setting extendInfo) {
    String rest = extendInfo == null ? null : extendInfo.text();
    for (FieldSettings field : fields.values()) {
      if (isReserved(field.name)) {
        field.fault("the name '" + field.name + "' is taken by a column of contract_rows");
      }
      if (field.name.equalsIgnoreCase(rest)) {
        field.fault("the name '" + field.name + "' is taken by extendInfo");
      }
    }
    if (extendInfo != null && (isReserved(extendInfo.text()) || !extendInfo.isText())) {
      extendInfo.fault("extendInfo takes a field name, other than pos and violations");
    }
  }

  private static boolean isReserved(String name) {
    return name.equalsIgnoreCase(Contract.POS.name())
        || name.equalsIgnoreCase(Contract.VIOLATIONS.name());
  }
}
