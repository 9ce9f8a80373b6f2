package dev.sameshape.contract.load;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One contract file, an interface or an implementation, before it meets the files it builds on. */
final class Definition {
  static final List<String> INTERFACE_KEYS = withTableKeys("interface", "extendInfo", "ignore");
  static final List<String> IMPLEMENTATION_KEYS =
      withTableKeys(
          "interface",
          "extendInfo",
          "format",
          "records",
          "errorWhen",
          "deleteWhen",
          "sameAs",
          "required",
          "closed",
          "scalar",
          "ignore",
          "delimiter",
          "quote",
          "escape",
          "header",
          "footer",
          "footerStart",
          "textMark",
          "encoding",
          "forceTextKeys",
          "keepPrefixes");

  /** The short form has the keys of {@code impl} at its top, beside {@code props}. */
  static final List<String> SHORT_KEYS =
      Stream.concat(IMPLEMENTATION_KEYS.stream(), Stream.of("props", "$schema")).collect(toList());

  private static final String ROOT = "root";

  final String name;
  final Setting whole;
  final boolean isInterface;
  final Settings impl;
  final Map<String, Setting> props;

  Definition(String name, ContractFile file, Faults faults) {
    this.name = name;
    whole = Setting.read(file, faults);
    Setting anInterface = whole.members().get("semInterface");
    isInterface = anInterface != null && !anInterface.isNull();
    boolean isShort = anInterface == null && !whole.members().containsKey("semImpl");
    Map<String, Setting> parts = isShort ? whole.members(SHORT_KEYS) : document(faults);
    Setting propsPart = parts.remove("props");
    props = propsPart == null ? Collections.emptyMap() : propsPart.members();
    if (isShort) {
      parts.remove("$schema");
      impl = new Settings(parts);
    } else {
      Setting block = parts.get("impl");
      List<String> keys = isInterface ? INTERFACE_KEYS : IMPLEMENTATION_KEYS;
      impl = new Settings(block == null ? Collections.emptyMap() : block.members(keys));
    }
  }

  /** The {@code impl} and {@code props} of the long form. */
  private Map<String, Setting> document(Faults faults) {
    Map<String, Setting> top = whole.members(Arrays.asList("semImpl", "semInterface", "$schema"));
    Setting body = top.get(isInterface ? "semInterface" : "semImpl");
    Setting document =
        body == null ? null : body.members(Collections.singleton("document")).get("document");
    if (document == null || (isInterface && top.containsKey("semImpl"))) {
      whole.fault("a contract holds either semImpl or semInterface, with a document inside");
      throw faults.exception();
    }
    return document.members(Arrays.asList("impl", "props"));
  }

  private static List<String> withTableKeys(String... keys) {
    return Stream.concat(Stream.of(keys), TableCompiler.KEYS.stream()).collect(toList());
  }

  /** Where this names the interface that it implements or extends; null if it has none. */
  @Nullable Setting parent() {
    Setting parent = impl.get("interface");
    return parent == null || parent.text().trim().equals(ROOT) ? null : parent;
  }
}
