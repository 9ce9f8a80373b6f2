package dev.sameshape.contract.load;

import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Layout;
import dev.sameshape.contract.Privacy;
import dev.sameshape.path.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compiles what a contract and its interfaces say of personal data. */
final class PrivacyCompiler {
  private PrivacyCompiler() {}

  static Privacy compile(
      Definition own, List<Definition> interfaces, List<Field> fields, @Nullable Layout layout) {
    List<Path> ignored = new ArrayList<>();
    List<Definition> chain = new ArrayList<>(interfaces);
    chain.add(own);
    chain.stream()
        .flatMap(definition -> definition.impl.oneOrMany("ignore").stream())
        .map(path -> path.parsed(Path::parseColumn))
        .filter(Objects::nonNull)
        .forEach(ignored::add);
    for (Definition definition : chain) {
      for (Setting name : definition.impl.oneOrMany("latestBy")) {
        FieldRoute route = FieldRoute.to(name.text(), fields);
        if (route != null && route.last().sensitive) {
          name.fault(
              "a field of latestBy cannot be sensitive, since the notes on versions copy it");
        }
      }
    }
    Definition outermost = chain.get(0);
    boolean isOn = marks(outermost, fields.subList(0, outermost.props.size()));
    // A load of an interface also meets payloads whose implementation cannot be told.
    if (!isOn && (!ignored.isEmpty() || marks(own, fields))) {
      own.whole.fault(
          "this contract marks personal data, so its interface "
              + outermost.name
              + " must keep payloads out of its rejects too; add \"ignore\": [] to the impl of "
              + outermost.name);
    }
    return new Privacy(
        isOn, ignored, fields, layout == null ? Collections.emptyList() : layout.records);
  }

  private static boolean marks(Definition definition, List<Field> fields) {
    return definition.impl.get("ignore") != null || fields.stream().anyMatch(Field::holdsSensitive);
  }
}
