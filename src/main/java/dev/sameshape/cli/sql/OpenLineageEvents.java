package dev.sameshape.cli.sql;

import static java.util.stream.Collectors.toList;

import dev.sameshape.format.json.JsonText;
import dev.sameshape.sql.bind.Named;
import dev.sameshape.sql.bind.Schemas;
import dev.sameshape.sql.impact.Repository;
import dev.sameshape.sql.lineage.ColumnFlow;
import dev.sameshape.sql.lineage.Flow;
import dev.sameshape.sql.lineage.origin.Origin;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Prints lineage as OpenLineage's run events, one a line, with the column lineage facet. */
final class OpenLineageEvents {
  private static final String PRODUCER = "urn:sameshape";
  private static final String SPEC = "https://openlineage.io/spec/";

  private final String namespace;
  private final Repository repository;
  private final String time = Instant.now().toString();

  OpenLineageEvents(String namespace, Repository repository) {
    this.namespace = namespace;
    this.repository = repository;
  }

  /** Each target of a file is a job, so that its name outlives edits to the file. */
  void print(Map<String, List<Flow>> scripts, PrintWriter out) {
    scripts.forEach(
        (file, flows) -> {
          Map<@Nullable String, List<Flow>> targets = new LinkedHashMap<>();
          flows.stream()
              .filter(flow -> flow.target != null || !flow.sources.isEmpty())
              .forEach(
                  flow ->
                      targets.computeIfAbsent(flow.target, name -> new ArrayList<>()).add(flow));
          targets.forEach((target, own) -> out.println(JsonText.compact(event(file, target, own))));
        });
  }

  private Map<String, Object> event(String file, @Nullable String target, List<Flow> flows) {
    return object(
        "eventType",
        "COMPLETE",
        "eventTime",
        time,
        "producer",
        PRODUCER,
        "schemaURL",
        SPEC + "2-0-2/OpenLineage.json#/$defs/RunEvent",
        "run",
        object("runId", UUID.randomUUID()),
        "job",
        object("namespace", "sameshape", "name", target == null ? file : file + ":" + target),
        "inputs",
        flows.stream()
            .flatMap(flow -> flow.sources.stream())
            .distinct()
            .map(this::dataset)
            .collect(toList()),
        "outputs",
        target == null
            ? Collections.emptyList()
            : Collections.singletonList(output(target, flows)));
  }

  private Map<String, Object> dataset(String table) {
    return object("namespace", namespace, "name", Schemas.key(table));
  }

  private Map<String, Object> output(String table, List<Flow> flows) {
    Map<@Nullable String, List<ColumnFlow>> byTarget = new LinkedHashMap<>();
    for (Flow flow : flows) {
      // The facet has no way to say "some column", so what the SQL leaves open is left out.
      flow.columns.stream()
          .filter(column -> !Named.STAR.equals(column.targetColumn))
          .forEach(
              column ->
                  byTarget
                      .computeIfAbsent(column.targetColumn, name -> new ArrayList<>())
                      .add(column));
    }
    Map<String, Object> lineage = facet("1-2-0", "ColumnLineageDatasetFacet");
    lineage.put("dataset", inputFields(byTarget.getOrDefault(null, Collections.emptyList())));
    Map<String, Object> fields = new LinkedHashMap<>();
    byTarget.forEach(
        (name, sources) -> {
          if (name != null) {
            fields.put(name, object("inputFields", inputFields(sources)));
          }
        });
    lineage.put("fields", fields);
    Map<String, Object> facets = object("columnLineage", lineage);
    List<String> columns = repository.columnsOf(table);
    if (columns != null) {
      Map<String, Object> schema = facet("1-1-1", "SchemaDatasetFacet");
      schema.put("fields", columns.stream().map(name -> object("name", name)).collect(toList()));
      facets.put("schema", schema);
    }
    Map<String, Object> output = dataset(table);
    output.put("facets", facets);
    return output;
  }

  private List<Object> inputFields(List<ColumnFlow> sources) {
    Map<Map<String, Object>, Set<Object>> ways = new LinkedHashMap<>();
    for (ColumnFlow source : sources) {
      Origin origin = source.origin;
      if (origin != null && origin.table != null && !origin.column.equals(Named.STAR)) {
        Map<String, Object> field = dataset(origin.table);
        field.put("field", origin.column);
        ways.computeIfAbsent(field, key -> new LinkedHashSet<>())
            .add(transformation(source, origin));
      }
    }
    List<Object> fields = new ArrayList<>();
    ways.forEach(
        (field, transformations) -> {
          Map<String, Object> whole = new LinkedHashMap<>(field);
          whole.put("transformations", transformations);
          fields.add(whole);
        });
    return fields;
  }

  private static Map<String, Object> transformation(ColumnFlow source, Origin origin) {
    String kind = source.kind;
    String subtype =
        kind.equals("copy")
            ? "IDENTITY"
            : kind.equals("expression")
                ? "TRANSFORMATION"
                : kind.equals("group") ? "GROUP_BY" : kind.toUpperCase(Locale.ROOT);
    return object(
        "type",
        source.targetColumn == null ? "INDIRECT" : "DIRECT",
        "subtype",
        subtype,
        "description",
        Objects.toString(origin.pathText(), ""));
  }

  private static Map<String, Object> facet(String version, String name) {
    return object(
        "_producer",
        PRODUCER,
        "_schemaURL",
        SPEC + "facets/" + version + "/" + name + ".json#/$defs/" + name);
  }

  private static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }
}
