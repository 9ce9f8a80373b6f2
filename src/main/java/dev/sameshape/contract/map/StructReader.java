package dev.sameshape.contract.map;

import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.path.Path;
import dev.sameshape.path.PlainPaths;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a record or of a struct. */
final class StructReader {
  private final Tree tree;

  /** Null for a field that is not wanted. */
  private final @Nullable FieldReader[] readers;

  private final PlainPaths plainPaths;
  private final SumCheck[] sums;
  private final Cells struct;

  StructReader(
      List<Field> fields,
      Predicate<Field> isWanted,
      Reading reading,
      Layout layout,
      boolean tracksReads) {
    tree = reading.tree;
    readers = new FieldReader[fields.size()];
    List<@Nullable Path> paths = new ArrayList<>();
    for (int i = 0; i < readers.length; i++) {
      Field field = fields.get(i);
      readers[i] =
          isWanted.test(field) ? new FieldReader(field, reading, layout, tracksReads) : null;
      paths.add(readers[i] != null && field.isPlain() ? field.paths.get(0) : null);
    }
    plainPaths = new PlainPaths(paths);
    sums = SumCheck.all(fields, reading);
    struct = new Cells(fields.stream().map(Field::column).collect(toList()));
  }

  /** One value a field. */
  @Nullable Object[] read(int node) {
    read(node, struct, 0);
    @Nullable Object[] values = struct.toArray(0, readers.length);
    struct.release();
    return values;
  }

  /** Sets a cell for each field, from {@code first} on. */
  void read(int node, Cells cells, int first) {
    int[] plain = plainPaths.find(tree, node);
    for (int i = 0; i < readers.length; i++) {
      FieldReader reader = readers[i];
      if (reader != null) {
        reader.read(node, plain[i], cells, first + i);
      }
    }
    for (SumCheck sum : sums) {
      sum.check(cells.toArray(first, first + readers.length), readers, node);
    }
  }
}
