package dev.sameshape.contract.map;

import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.path.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns of a flat file that a contract reads, by which its header is known. */
final class FlatColumns {
  private final Set<String> names = new LinkedHashSet<>();
  private final List<List<String>> required = new ArrayList<>();

  private FlatColumns() {}

  static CsvOptions options(Layout layout, List<Field> fields) {
    FlatColumns columns = new FlatColumns();
    columns.add(fields);
    layout.records.forEach(path -> columns.names.addAll(path.firstNames()));
    return layout.csv.withColumns(new ArrayList<>(columns.names), columns.required);
  }

  private void add(List<Field> fields) {
    for (Field field : fields) {
      List<String> own = new ArrayList<>();
      field.paths.forEach(
          path -> own.addAll(field.constant ? Collections.emptyList() : path.firstNames()));
      names.addAll(own);
      if (field.isRequired() && field.fallback.isEmpty() && !own.isEmpty()) {
        required.add(own);
      }
      if (!field.isMap() && field.paths.stream().anyMatch(Path::isSelf)) {
        add(field.members());
      }
    }
  }
}
