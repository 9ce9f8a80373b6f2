package dev.sameshape.cli.sql;

import static java.util.stream.Collectors.toList;

import dev.sameshape.cli.io.RowFormat;
import dev.sameshape.cli.io.TextTable;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.sql.lineage.ColumnFlow;
import dev.sameshape.sql.lineage.Flow;
import dev.sameshape.sql.lineage.origin.Origin;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lineage of some scripts, in the formats of the command line. */
final class LineageReport {

  private final Map<String, List<Flow>> scripts;
  private final boolean withColumns;

  LineageReport(Map<String, List<Flow>> scripts, boolean withColumns) {
    this.scripts = scripts;
    this.withColumns = withColumns;
  }

  void printText(PrintWriter out) {
    if (withColumns) {
      printColumns(out);
    } else {
      scripts.values().forEach(flows -> printTables(flows, out));
    }
  }

  /** A line a statement, or more for a multi-insert whose targets have different sources. */
  private static void printTables(List<Flow> flows, PrintWriter out) {
    Map<Set<String>, Set<String>> lines = new LinkedHashMap<>();
    for (int i = 0; i < flows.size(); i++) {
      Flow flow = flows.get(i);
      Set<String> targets = lines.computeIfAbsent(flow.sources, sources -> new LinkedHashSet<>());
      if (flow.target != null) {
        targets.add(
            flow.target + (flow.partition == null ? "" : "@partition(" + flow.partition + ")"));
      }
      if (i + 1 == flows.size() || flows.get(i + 1).statement != flow.statement) {
        lines.forEach((from, to) -> out.println(list(from) + " -> " + list(to)));
        lines.clear();
      }
    }
  }

  private static String list(Set<String> names) {
    return TextTable.onOneLine("[" + String.join(",", names) + "]");
  }

  private void printColumns(PrintWriter out) {
    List<String> header = new ArrayList<>(Arrays.asList("file", "statement", "target_table"));
    header.addAll(ColumnFlow.FIELDS);
    int first = scripts.size() > 1 ? 0 : 1;
    Set<List<@Nullable Object>> rows = new LinkedHashSet<>();
    scripts.forEach(
        (file, flows) -> {
          for (Flow flow : flows) {
            for (ColumnFlow column : flow.columns) {
              List<@Nullable Object> row = new ArrayList<>(column.values());
              row.addAll(0, Arrays.<@Nullable Object>asList(file, flow.statement, flow.target));
              rows.add(row);
            }
          }
        });
    TextTable table = new TextTable(header.subList(first, header.size()), out);
    rows.forEach(row -> table.add(row.subList(first, row.size())));
    table.finish();
  }

  /** One array, with an object for each target of each statement. */
  void printJson(PrintWriter out) {
    List<Object> targets = new ArrayList<>();
    scripts.forEach((file, flows) -> flows.forEach(flow -> targets.add(describe(file, flow))));
    out.println(JsonText.indented(targets));
  }

  private Map<String, @Nullable Object> describe(String file, Flow flow) {
    Map<String, @Nullable Object> target = new LinkedHashMap<>();
    target.put("file", file);
    target.put("statement", flow.statement);
    target.put("line", flow.line);
    target.put("source_tables", flow.sources);
    target.put("target_table", flow.target);
    target.put("target_partition", flow.partition);
    if (withColumns) {
      target.put(
          "columns",
          flow.columns.stream()
              .map(column -> RowFormat.named(ColumnFlow.FIELDS, column.values()))
              .collect(toList()));
    }
    return target;
  }

  void printMermaid(PrintWriter out) {
    Flowchart chart = new Flowchart();
    scripts.forEach(
        (file, flows) -> {
          for (Flow flow : flows) {
            String target =
                flow.target != null
                    ? flow.target
                    : "result " + flow.statement + (scripts.size() > 1 ? " of " + file : "");
            if (withColumns) {
              flow.columns.forEach(column -> draw(column, target, chart));
            } else {
              String to = chart.node(null, target);
              flow.sources.forEach(source -> chart.arrow(chart.node(null, source), to, null, true));
            }
          }
        });
    chart.print(out);
  }

  private static void draw(ColumnFlow column, String target, Flowchart chart) {
    String to = chart.node(target, Objects.toString(column.targetColumn, "rows by " + column.kind));
    Origin source = column.origin;
    if (source != null) {
      String from = chart.node(Objects.toString(source.table, "unresolved columns"), source.column);
      chart.arrow(from, to, source.pathText(), column.kind.equals("copy"));
    }
  }
}
