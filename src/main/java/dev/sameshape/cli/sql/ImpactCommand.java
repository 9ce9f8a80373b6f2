package dev.sameshape.cli.sql;

import static dev.sameshape.tree.Spelling.count;

import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.cli.profile.Samples;
import dev.sameshape.profile.Drift;
import dev.sameshape.profile.Profile;
import dev.sameshape.sql.impact.Answer;
import dev.sameshape.sql.impact.Impact;
import dev.sameshape.sql.impact.Question;
import dev.sameshape.sql.impact.Repository;
import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "impact",
    description = {
      "Lists all that a column, a path, a table or a drift reaches, at any depth.",
      "All files are one warehouse. It says when the answer may be incomplete, and exits with 1 if some SQL could not be read."
    },
    footer = {
      "  sameshape impact etl/ --column ods.orders.payload --path '$.Order.Total'",
      "  sameshape impact etl/ --drift monday.json tuesday.json",
      "  sameshape impact etl/ --table ads.sales --upstream --format mermaid"
    })
public final class ImpactCommand extends Subcommand {
  enum Format {
    TEXT,
    JSON,
    MERMAID
  }

  @Option(names = "--column", paramLabel = "DB.TABLE.COLUMN", description = "Start from a column.")
  private @Nullable String column;

  @Option(names = "--path", paramLabel = "PATH", description = "Start from a path in that column.")
  private @Nullable String path;

  @Option(
      names = "--table",
      paramLabel = "DB.TABLE",
      description = "Start from a table, and list tables.")
  private @Nullable String table;

  @Option(
      names = "--drift",
      arity = "2",
      paramLabel = "BEFORE AFTER",
      hideParamSyntax = true,
      description =
          "Start from each change between two stored profiles, documents or folders of either. They are of --column, or else of any column in which their paths are read.")
  private List<String> drift = new ArrayList<>();

  @Option(
      names = "--upstream",
      description = "List what it comes from, instead of what it reaches.")
  private boolean upstream;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "text (the default), json or mermaid.")
  private Format format = Format.TEXT;

  @Mixin private Sources sources;
  @Mixin private Samples samples;

  @Override
  protected int run(Terminal terminal) throws IOException {
    if (drift.size() > 2) {
      throw new CallException("--drift is given twice");
    }
    Question question =
        new Question(
            table,
            column,
            path,
            drift.isEmpty()
                ? null
                : new Drift(profile(drift.get(0), terminal), profile(drift.get(1), terminal)),
            upstream);
    Repository repository = sources.read(terminal);
    Answer answer = new Impact(repository).answer(question);
    if (answer.unknownStart != null) {
      answer.doubts.forEach(terminal::complain);
      throw new CallException(answer.unknownStart);
    }
    ImpactReport report = new ImpactReport(answer, !drift.isEmpty());
    if (format == Format.JSON) {
      report.printJson(terminal.out());
    } else if (format == Format.MERMAID) {
      report.printMermaid(terminal.out());
    } else {
      report.printText(terminal.out());
    }
    if (!answer.feeds.isEmpty()) {
      terminal.complain("the drift is taken to be of " + String.join(", ", answer.feeds));
    }
    answer.doubts.forEach(terminal::complain);
    terminal.complain(
        count(answer.steps.size(), "step")
            + "; "
            + repository.summary()
            + (answer.doubts.isEmpty()
                ? ""
                : ". The answer may be incomplete, for the reasons above"));
    return repository.faults().isEmpty() ? OK : BAD_DATA;
  }

  private Profile profile(String name, Terminal terminal) throws IOException {
    return samples.profile(Collections.singletonList(name), terminal);
  }
}
