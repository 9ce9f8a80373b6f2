package dev.sameshape.cli.sql;

import dev.sameshape.cli.io.RowFormat;
import dev.sameshape.cli.io.TextTable;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.sql.impact.Answer;
import dev.sameshape.sql.impact.Reach;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An impact's answer, in the formats of the command line. */
final class ImpactReport {
  private final Answer answer;
  private final boolean isOfDrift;

  ImpactReport(Answer answer, boolean isOfDrift) {
    this.answer = answer;
    this.isOfDrift = isOfDrift;
  }

  void printText(PrintWriter out) {
    if (answer.steps.values().stream().allMatch(List::isEmpty)) {
      return;
    }
    TextTable table =
        new TextTable(
            after(
                Answer.CHANGE_FIELDS,
                Arrays.asList("depth", "source", "source_path", "target", "kind", "at")),
            out);
    answer.steps.forEach(
        (change, steps) -> {
          for (Reach step : steps) {
            table.add(
                after(
                    Answer.cells(change),
                    Arrays.<@Nullable Object>asList(
                        step.depth,
                        name(step.sourceTable, step.sourceColumn),
                        Objects.toString(step.sourcePath, ""),
                        name(
                            step.targetTable == null ? "(result)" : step.targetTable,
                            step.targetColumn),
                        kind(step),
                        step.file + ":" + step.line)));
          }
        });
    table.finish();
  }

  private static String name(String table, @Nullable String column) {
    return column == null ? table : table + "." + column;
  }

  private static String kind(Reach step) {
    return step.kind + (step.isIndirect ? ", indirect" : "") + (step.isCertain ? "" : ", possible");
  }

  void printJson(List<String> doubts, PrintWriter out) {
    List<String> fields = after(Answer.CHANGE_FIELDS, Reach.FIELDS);
    List<Object> rows = new ArrayList<>();
    answer.steps.forEach(
        (change, steps) ->
            steps.forEach(
                step ->
                    rows.add(RowFormat.named(fields, after(Answer.cells(change), step.cells())))));
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("complete", doubts.isEmpty());
    report.put("doubts", doubts);
    report.put("steps", rows);
    out.println(JsonText.indented(report));
  }

  /** Only a drift's steps start with their change. */
  private <T extends @Nullable Object> List<T> after(List<T> change, List<T> step) {
    List<T> both = new ArrayList<>(change.subList(0, isOfDrift ? change.size() : 0));
    both.addAll(step);
    return both;
  }

  void printMermaid(PrintWriter out) {
    Flowchart chart = new Flowchart();
    for (List<Reach> steps : answer.steps.values()) {
      for (Reach step : steps) {
        String place = step.file + ":" + step.line;
        chart.arrow(
            node(chart, step.sourceTable, step.sourceColumn),
            node(
                chart,
                step.targetTable == null ? "result at " + place : step.targetTable,
                step.targetColumn),
            (step.sourcePath == null ? "" : step.sourcePath + " ") + kind(step) + " at " + place,
            !step.isIndirect && step.isCertain);
      }
    }
    chart.print(out);
  }

  private static String node(Flowchart chart, String table, @Nullable String column) {
    return chart.node(table, column == null ? "all rows" : column);
  }
}
