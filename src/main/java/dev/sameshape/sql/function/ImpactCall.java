package dev.sameshape.sql.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.function.Call;
import dev.sameshape.function.Row;
import dev.sameshape.function.TableFunction;
import dev.sameshape.profile.Drift;
import dev.sameshape.profile.Profile;
import dev.sameshape.sql.impact.Answer;
import dev.sameshape.sql.impact.Impact;
import dev.sameshape.sql.impact.Question;
import dev.sameshape.sql.impact.Reach;
import dev.sameshape.sql.impact.Repository;
import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.tree.CallException;
import dev.sameshape.value.Column;
import dev.sameshape.value.Options;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of sql_impact. It keeps the last log that it traced, for the next row's question. */
final class ImpactCall {
  private static final List<String> OPTIONS =
      Arrays.asList("column", "table", "path", "upstream", "before", "after", "database", "ddl");

  static final List<Column> COLUMNS =
      Stream.concat(Reach.columns("job").stream(), Stream.of(new Column("doubt", Type.STRING)))
          .collect(toList());

  private final Call call;
  private List<@Nullable Object> traced = Collections.emptyList();
  private @Nullable Impact impact;

  private ImpactCall(Call call) {
    this.call = call;
  }

  static TableFunction.Evaluator bind(Call call) {
    return new TableFunction.Evaluator(COLUMNS, new ImpactCall(call)::evaluate);
  }

  private void evaluate(Row row, TableFunction.Sink sink) {
    List<?> scripts = (List<?>) row.get(0);
    if (scripts == null) {
      return;
    }
    Options options = new Options(row.options(2), OPTIONS);
    Question question =
        new Question(
            optional(options, "table"),
            optional(options, "column"),
            optional(options, "path"),
            drift(options),
            options.isTrue("upstream", false));
    trace(scripts, (List<?>) row.get(1), options);
    Answer answer = requireNonNull(impact).answer(question);
    for (Reach step : answer.steps) {
      sink.acceptPlain(Arrays.asList(Arrays.copyOf(step.cells().toArray(), COLUMNS.size())));
    }
    Optional.ofNullable(answer.unknownStart).ifPresent(answer.doubts::add);
    for (String doubt : answer.doubts) {
      @Nullable Object[] cells = new Object[COLUMNS.size()];
      cells[cells.length - 1] = Bytes.of(doubt);
      sink.accept(cells);
    }
  }

  private void trace(List<?> scripts, @Nullable List<?> jobs, Options options) {
    List<@Nullable Object> log =
        Arrays.asList(scripts, jobs, options.text("database", ""), options.text("ddl", ""));
    if (log.equals(traced)) {
      return;
    } else if (jobs != null && jobs.size() != scripts.size()) {
      throw new CallException(
          "there are "
              + scripts.size()
              + " scripts but "
              + jobs.size()
              + " jobs; collect_list drops NULLs, so leave out the rows that have one");
    }
    Repository warehouse =
        new Repository(
            options.text("database", ""),
            Collections.emptyMap(),
            call.session()::contractSources,
            "");
    String ddl = options.text("ddl", "");
    warehouse.add("option ddl", ddl, ScriptReader.isShell("", ddl), true);
    // An engine collects rows in any order, and the answer must not depend on it.
    List<String[]> named = new ArrayList<>();
    for (Object script : scripts) {
      named.add(
          new String[] {
            String.valueOf(jobs == null ? named.size() : jobs.get(named.size())),
            script == null ? "" : script.toString()
          });
    }
    named.sort(
        Comparator.<String[], String>comparing(pair -> pair[0]).thenComparing(pair -> pair[1]));
    named.forEach(
        pair -> warehouse.add(pair[0], pair[1], ScriptReader.isShell("", pair[1]), false));
    impact = new Impact(warehouse);
    traced = log;
  }

  private static @Nullable Drift drift(Options options) {
    if (options.has("before") != options.has("after")) {
      throw new CallException("the options before and after go together, and neither may be NULL");
    }
    return options.has("before")
        ? new Drift(
            Profile.parse(Bytes.of(options.text("before", ""))),
            Profile.parse(Bytes.of(options.text("after", ""))))
        : null;
  }

  private static @Nullable String optional(Options options, String name) {
    return options.has(name) ? options.text(name, "") : null;
  }
}
