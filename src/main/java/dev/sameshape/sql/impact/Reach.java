package dev.sameshape.sql.impact;

import static java.util.Objects.requireNonNull;

import dev.sameshape.profile.Change;
import dev.sameshape.sql.lineage.origin.FieldPath;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of an answer: a statement that carries a change from one table to the next. */
public final class Reach {
  /** How many of the {@link #columns} say which change of a drift a step belongs to. */
  public static final int CHANGE_COLUMNS = 3;

  /** The kind of a step that carries whole rows. */
  static final String ROWS = "rows";

  /** The kinds that bear on all of the target's rows. */
  private static final List<String> CONDITIONS = Arrays.asList(ROWS, "filter", "join", "group");

  /** The change of a drift that it carries; null for any other question. */
  private @Nullable Change change;

  /** How many statements lie between the start and the far end of this step. */
  public final int depth;

  public final String sourceTable;

  /** Null, as the target's is, for the table's rows as a whole. */
  public final @Nullable String sourceColumn;

  public final @Nullable String sourcePath;

  /** Null where the rows go to the client or to a directory. */
  public final @Nullable String targetTable;

  public final @Nullable String targetColumn;
  public final String kind;

  /** Whether the way here leads through a filter, a join or a grouping. */
  public final boolean isIndirect;

  /** False where the SQL does not tell whether the change gets here. */
  public final boolean isCertain;

  public final String file;
  public final int line;

  Reach(Reached source, @Nullable FieldPath path, Reached target, Graph.Job job, String kind) {
    Reached far = source.depth > target.depth ? source : target;
    depth = far.depth;
    isIndirect = far.isIndirect;
    isCertain = far.isCertain;
    sourceTable = requireNonNull(source.table).name;
    sourceColumn = source.column;
    sourcePath = path == null ? null : path.text();
    targetTable = target.table == null ? null : target.table.name;
    targetColumn = CONDITIONS.contains(kind) ? null : target.column;
    this.kind = kind;
    file = job.file;
    line = job.line;
  }

  Reach of(Change carried) {
    change = carried;
    return this;
  }

  /** The columns of {@link #cells}. {@code script} is the name of the one that says where. */
  public static List<Column> columns(String script) {
    return Arrays.asList(
        new Column("path", Type.STRING),
        new Column("what", Type.STRING),
        new Column("breaking", Type.BOOLEAN),
        new Column("depth", Type.INT),
        new Column("source_table", Type.STRING),
        new Column("source_column", Type.STRING),
        new Column("source_path", Type.STRING),
        new Column("target_table", Type.STRING),
        new Column("target_column", Type.STRING),
        new Column("kind", Type.STRING),
        new Column("indirect", Type.BOOLEAN),
        new Column("certain", Type.BOOLEAN),
        new Column(script, Type.STRING),
        new Column("line", Type.INT));
  }

  public List<@Nullable Object> cells() {
    return Arrays.asList(
        change == null ? null : change.path().path(),
        change == null ? null : change.name(),
        change == null ? null : change.isBreaking(),
        depth,
        sourceTable,
        sourceColumn,
        sourcePath,
        targetTable,
        targetColumn,
        kind,
        isIndirect,
        isCertain,
        file,
        line);
  }

  /** Equal for one step that is reached by several ways. */
  List<@Nullable Object> identity() {
    return Arrays.asList(
        sourceTable, sourceColumn, sourcePath, targetTable, targetColumn, kind, file, line);
  }
}
