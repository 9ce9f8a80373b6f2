package dev.sameshape.cli.sql;

import static java.util.stream.Collectors.toList;

import dev.sameshape.cli.io.RowFormat;
import dev.sameshape.cli.io.TextTable;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.sql.impact.Answer;
import dev.sameshape.sql.impact.Reach;
import dev.sameshape.value.Column;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An impact's answer, in the formats of the command line. */
final class ImpactReport {
  private static final List<String> NAMES =
      Reach.columns("file").stream().map(Column::name).collect(toList());

  private final Answer answer;

  /** Only a drift's steps start with their change. */
  private final int firstColumn;

  ImpactReport(Answer answer, boolean isOfDrift) {
    this.answer = answer;
    firstColumn = isOfDrift ? 0 : Reach.CHANGE_COLUMNS;
  }

  void printText(PrintWriter out) {
    if (answer.steps.isEmpty()) {
      return;
    }
    List<String> header = new ArrayList<>(NAMES.subList(firstColumn, Reach.CHANGE_COLUMNS));
    Collections.addAll(header, "depth", "source", "source_path", "target", "kind", "at");
    TextTable table = new TextTable(header, out);
    for (Reach step : answer.steps) {
      List<@Nullable Object> row =
          new ArrayList<>(step.cells().subList(firstColumn, Reach.CHANGE_COLUMNS));
      row.add(step.depth);
      row.add(name(step.sourceTable, step.sourceColumn));
      row.add(Objects.toString(step.sourcePath, ""));
      row.add(name(Objects.toString(step.targetTable, "(result)"), step.targetColumn));
      row.add(kind(step));
      row.add(step.file + ":" + step.line);
      table.add(row);
    }
    table.finish();
  }

  private static String name(String table, @Nullable String column) {
    return column == null ? table : table + "." + column;
  }

  private static String kind(Reach step) {
    return step.kind + (step.isIndirect ? ", indirect" : "") + (step.isCertain ? "" : ", possible");
  }

  void printJson(PrintWriter out) {
    List<Object> rows = new ArrayList<>();
    for (Reach step : answer.steps) {
      Map<String, @Nullable Object> row = RowFormat.named(NAMES, step.cells());
      NAMES.subList(0, firstColumn).forEach(row::remove);
      rows.add(row);
    }
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("complete", answer.doubts.isEmpty());
    report.put("doubts", answer.doubts);
    report.put("steps", rows);
    out.println(JsonText.indented(report));
  }

  void printMermaid(PrintWriter out) {
    Flowchart chart = new Flowchart();
    for (Reach step : answer.steps) {
      String place = step.file + ":" + step.line;
      chart.arrow(
          node(chart, step.sourceTable, step.sourceColumn),
          node(chart, Objects.toString(step.targetTable, "result at " + place), step.targetColumn),
          (step.sourcePath == null ? "" : step.sourcePath + " ") + kind(step) + " at " + place,
          !step.isIndirect && step.isCertain);
    }
    chart.print(out);
  }

  private static String node(Flowchart chart, String table, @Nullable String column) {
    return chart.node(table, column == null ? "all rows" : column);
  }
}
