package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.TableSchema;
import dev.sameshape.sql.bind.TableSchema.Entry;
import dev.sameshape.sql.parse.HiveQlParser.AlterContext;
import dev.sameshape.sql.parse.HiveQlParser.ChangeColumnsContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnDefinitionContext;
import dev.sameshape.sql.parse.HiveQlParser.CommentContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateViewContext;
import dev.sameshape.sql.parse.HiveQlParser.DataTypeContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableElementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.TableOptionContext;
import dev.sameshape.sql.parse.HiveQlParser.ViewColumnContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.HiveType.Origin;
import dev.sameshape.sql.trino.value.Lines;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.Types;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** CREATE TABLE and CREATE VIEW, and what they define. */
final class Creation {
  private final Translation translation;
  private final Connector connector;
  private final StatementContext statement;

  Creation(Translation translation, Connector connector, StatementContext statement) {
    this.translation = translation;
    this.connector = connector;
    this.statement = statement;
  }

  /** Takes note of a statement of {@code ddl}. A query that is refused has unknown columns. */
  void declare() {
    CreateViewContext view = statement.createView();
    CreateTableContext table = statement.createTable();
    QueryContext query =
        view != null
            ? view.query()
            : table != null && table.tableElement().isEmpty() ? table.query() : null;
    if (query == null) {
      apply();
      return;
    }
    translation.begin(statement);
    Relation rows;
    try {
      rows =
          Script.isHive(query) ? Refusal.placing(query, () -> stored(query)) : Relation.UNDECLARED;
    } catch (DataException refused) {
      rows = Relation.UNDECLARED;
    }
    if (view != null && !view.viewColumn().isEmpty()) {
      rows = named(rows, view);
    }
    // PARTITIONED BY moves columns to the end.
    boolean moves =
        table != null
            && table.tableOption().stream().anyMatch(option -> option.partitionedBy() != null);
    define(view != null ? view.tableName() : table.name, moves ? Relation.UNDECLARED : rows);
  }

  /** Takes note of a statement that lists its columns, if any. */
  private void apply() {
    translation.definitions.apply(statement);
    CreateTableContext create = statement.createTable();
    TableSchema schema =
        create == null ? null : translation.definitions.schemas().find(create.name);
    if (create != null && schema != null && Storage.isAllText(create)) {
      List<Entry> columns = new ArrayList<>(schema.columns());
      DataTypeContext text = Script.type("STRING");
      columns.replaceAll(column -> new Entry(column.name, text));
      translation
          .definitions
          .schemas()
          .define(create.name, new TableSchema(columns, schema.partitionColumns()));
    }
  }

  /**
   * @param name the table's on Trino
   * @param isNew whether no table of that name can exist
   */
  String table(CreateTableContext create, String name, boolean isNew) {
    if (create.REPLACE() != null || (create.query() != null && !create.tableElement().isEmpty())) {
      throw Refusal.TABLE_OPTION.raise();
    }
    Edit edit = translation.edit(create).replace(create.name, name);
    create.TEMPORARY().forEach(word -> edit.remove(word.getSymbol(), word.getSymbol()));
    create.TABLE_KIND().forEach(kind -> edit.remove(kind.getSymbol(), kind.getSymbol()));
    if (isNew && !create.TEMPORARY().isEmpty() && create.EXISTS() != null) {
      // What another run left must stop this one, not stand in for its table.
      edit.remove(create.IF().getSymbol(), create.EXISTS().getSymbol());
    }
    if (create.LIKE() != null) {
      return like(create, edit);
    }
    Storage storage = new Storage(translation, create);
    options(edit, create.tableOption(), storage);
    if (create.query() != null) {
      if (!storage.partitions.isEmpty()) {
        throw Refusal.TABLE_OPTION.raise("partitions from a query");
      }
      translation.makesTable = true;
      translation.writes = true;
      Relation rows = stored(create.query());
      translation.needsNanoseconds |= rows.hasTimestamps();
      edit.replace(create.query(), translation.routines.declaredBefore(rows.sql));
      // With IF NOT EXISTS, some other table of that name may stay.
      define(create.name, create.EXISTS() == null || isNew ? rows : Relation.UNDECLARED);
      return edit.text();
    }
    if (create.tableElement().isEmpty()) {
      throw Refusal.TABLE_OPTION.raise("one without columns");
    }
    for (TableElementContext element : create.tableElement()) {
      edit.replace(element, column(definition(element), storage));
    }
    addPartitions(edit, create.tableElement(create.tableElement().size() - 1), storage);
    apply();
    translation.needsNanoseconds = translation.table(create.name).hasTimestamps();
    return edit.text();
  }

  /** Appends the partition columns after any comment on the last column, in the same layout. */
  private void addPartitions(Edit edit, TableElementContext last, Storage storage) {
    if (storage.partitions.isEmpty()) {
      return;
    }
    String before = translation.beside(last.start, -1);
    String space = before.matches("(?s).*\n *") ? before.substring(before.lastIndexOf('\n')) : " ";
    String after = translation.beside(last.stop, 1);
    String comment = after.replaceFirst("\\s+\\z", "");
    String columns =
        storage.partitions.stream()
            .map(column -> column(column, storage))
            .collect(joining("," + space));
    String gap = comment.isEmpty() || !space.equals(" ") ? space : "\n";
    String added = "," + comment + gap + columns + after.substring(comment.length()) + ")";
    edit.replace(
        last.start, translation.next(last.stop), column(last.columnDefinition(), storage) + added);
  }

  /** The copy of an external table would be given the same folder. */
  private String like(CreateTableContext create, Edit edit) {
    if (create.like == null
        || !create.stop.equals(create.like.stop)
        || !create.TABLE_KIND().isEmpty()
        || connector.isExternal(create.like)) {
      throw Refusal.TABLE_OPTION.raise("a copy that is stored in another way");
    }
    Relation model = translation.table(create.like);
    if (model.open) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    translation.definitions.apply(statement);
    return edit.replace(
            create.LIKE().getSymbol(), create.stop, "(LIKE " + model.sql + " INCLUDING PROPERTIES)")
        .text();
  }

  /** Without CASCADE, Hive reads no new column from an old partition, even once it is rewritten. */
  String addColumns(AlterContext alter, ChangeColumnsContext change) {
    TableSchema schema = translation.definitions.schemas().find(alter.tableName());
    if (schema == null) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    boolean cascades = change.stop.getText().equalsIgnoreCase("cascade");
    if (change.REPLACE() != null || !(cascades || schema.partitionColumns().isEmpty())) {
      throw Refusal.STATEMENT.raise("ALTER, unless it adds columns to all partitions");
    }
    String add = "ALTER TABLE " + translation.table(alter.tableName()).sql + " ADD COLUMN ";
    StringJoiner all = new StringJoiner(";\n");
    change.tableElement().forEach(element -> all.add(add + column(definition(element), false)));
    apply();
    translation.needsNanoseconds = translation.table(alter.tableName()).hasTimestamps();
    return all.toString();
  }

  private static ColumnDefinitionContext definition(TableElementContext element) {
    if (element.columnDefinition() == null) {
      throw Refusal.TABLE_OPTION.at(element);
    }
    return element.columnDefinition();
  }

  private String column(ColumnDefinitionContext column, Storage storage) {
    return column(column, storage.format().equals("CSV") && !storage.partitions.contains(column));
  }

  private String column(ColumnDefinitionContext column, boolean isText) {
    HiveType type = isText ? HiveType.STRING : Types.of(column.dataType());
    if (!column.columnConstraint().isEmpty()) {
      throw Refusal.TABLE_OPTION.at(column);
    }
    if (type.is(Kind.UNKNOWN)) {
      throw Refusal.TABLE_OPTION.raise("it has no type " + column.dataType().getText()).at(column);
    }
    String sql = Refusal.placing(column, () -> Lines.wrap(type.sql(), "    "));
    Edit edit =
        translation
            .edit(column)
            .replace(column.identifier(), Sql.name(column.identifier()))
            .replace(column.dataType(), sql);
    column.comment().forEach(comment -> edit.replace(comment, comment(comment)));
    return edit.text();
  }

  /** Trino wants the comment first. A file format alone is left to the catalog. */
  private void options(Edit edit, List<TableOptionContext> options, Storage storage) {
    if (options.isEmpty()) {
      if (!storage.isPlain()) {
        throw Refusal.TABLE_OPTION.raise();
      }
      return;
    }
    StringJoiner text = new StringJoiner(storage.isPlain() ? " " : "\n");
    options.stream()
        .filter(option -> option.comment() != null)
        .forEach(option -> text.add(comment(option.comment())));
    if (!storage.isPlain()) {
      text.add(storage.sql());
    } else if (options.stream().anyMatch(option -> option.storage() != null)) {
      text.add("/* STORED AS " + storage.format() + " */");
    }
    edit.replace(options.get(0).start, options.get(options.size() - 1).stop, text.toString());
  }

  String view(CreateViewContext create) {
    if (create.TEMPORARY() != null || create.MATERIALIZED() != null || create.query() == null) {
      throw Refusal.TABLE_OPTION.at(create);
    }
    Edit edit =
        translation
            .edit(create)
            .replace(create.tableName(), translation.table(create.tableName()).sql);
    for (TableOptionContext option : create.tableOption()) {
      if (option.comment() == null) {
        throw Refusal.TABLE_OPTION.at(option);
      }
      edit.replace(option, comment(option.comment()));
    }
    if (create.EXISTS() != null) { // Trino has no such words, and stops if the view exists
      edit.remove(create.IF().getSymbol(), create.EXISTS().getSymbol());
    }
    Relation rows = stored(create.query());
    List<ViewColumnContext> names = create.viewColumn();
    if (!names.isEmpty()) {
      edit.remove(
          translation.next(create.tableName().stop),
          translation.next(names.get(names.size() - 1).stop));
      String list =
          names.stream().map(column -> Sql.name(column.identifier())).collect(joining(", "));
      rows =
          named(rows, create)
              .written("SELECT * FROM (\n" + rows.sql + "\n) AS _rows (" + list + ")");
    }
    define(create.tableName(), rows);
    return edit.replace(create.query(), rows.sql).text();
  }

  private static Relation named(Relation rows, CreateViewContext view) {
    return rows.named(
        view.viewColumn().stream()
            .map(column -> Identifiers.of(column.identifier()))
            .collect(toList()));
  }

  /** A query whose columns become a table's or a view's, and so must have Hive's types. */
  private Relation stored(QueryContext query) {
    Relation rows = new Queries(translation, translation.newScope(), true).query(query);
    for (Typed column : rows.columns) {
      if (column.type.is(Kind.VOID, Kind.LOOSE, Kind.ROUGH)) {
        throw Refusal.UNKNOWN_TYPE.raise("the column " + column.name).at(query);
      }
    }
    return rows;
  }

  private void define(TableNameContext name, Relation rows) {
    translation.definitions.apply(statement);
    List<Typed> columns = new ArrayList<>();
    boolean isView = translation.makesView;
    for (Typed column : rows.columns) {
      HiveType type = column.type.withoutFacts().from(isView ? column.type.origin : Origin.TABLE);
      columns.add(new Typed(column.name, type.hidingNull(isView && column.type.hidesNull())));
    }
    translation.definitions.defineView(name, new Relation("", columns, rows.undeclared, false));
  }

  private static String comment(CommentContext comment) {
    String text =
        comment.STRING().stream().map(part -> Literals.string(part.getSymbol())).collect(joining());
    return comment.start.getText() + " " + Sql.string(text);
  }
}
