package dev.sameshape.sql.script;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.parse.ScriptLexer;
import dev.sameshape.tree.DataException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Makes plain scripts of a template of Airflow or dbt, without running it. An expression becomes a
 * variable, a loop goes round once, and each branch is in some reading. Lines keep their numbers.
 */
final class Jinja {
  private static final int MOST_CONDITIONS = 100;
  private static final long MOST_READ = 8L * Script.LONGEST;

  private static final String PIECE = "[^{}'\"]++|(?<!\\w)'[^']*+'|(?<!\\w)\"[^\"]*+\"";
  private static final String DICTIONARY = "\\{(?!\\{)(?:[^{}]++|\\{[^{}]*+}){0,50}+}";

  /** Strict enough to leave the braces of JSON alone, also in a pattern for LIKE. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "\\{%[-+]?\\s*+(?<tag>(?:end)?(?:if|for|set|macro|call|test|materialization|snapshot|block|raw|with)"
              + "|elif|else|do|include|import|from)\\b(?<words>(?:[^%]++|(?<!\\{)%(?!}))*+)%}"
              + "|\\{\\{-?+\\s*+(?<expression>(?:['\"][^'\"]*+['\"]\\s*+if\\b|[\\w(])"
              + "(?:"
              + PIECE
              + "|"
              + DICTIONARY
              + "){0,400}+)}}"
              + "|(?<![$'\"])\\{#(?:[^#]++|(?<!\\{)#(?!}))*+#}");

  /** What gives no SQL: dbt's settings, and the comma or the UNION between the rounds of a loop. */
  private static final Pattern SILENT =
      Pattern.compile("(?s)(?:config|log)\\s*\\(.*|['\"].*\\bloop\\.(?:first|last)\\b.*");

  private static final Pattern DBT_TABLE =
      Pattern.compile(
          "ref\\s*\\((?:\\s*['\"]\\w+['\"]\\s*,)?\\s*['\"](\\w+)['\"]\\s*\\)"
              + "|source\\s*\\(\\s*['\"](\\w+)['\"]\\s*,\\s*['\"](\\w+)['\"]\\s*\\)");

  private static final Pattern MODEL_FILE = Pattern.compile("(?i)(\\w+)\\.sql$");
  private static final Pattern NOT_A_LINE_END = Pattern.compile("[^\\n]");

  /** A condition that is true in every reading, since the only round of a loop is also its last. */
  private static final String ALWAYS = "loop.last";

  /** Some text, with the conditions under which it is written. */
  private static final class Span {
    final StringBuilder text = new StringBuilder();
    final Set<String> holding = new HashSet<>();
    final Set<String> failing = new HashSet<>();

    Span copy() {
      Span copy = new Span();
      copy.holding.addAll(holding);
      copy.failing.addAll(failing);
      return copy;
    }

    Span where(String condition, boolean holds) {
      boolean isNegated = condition.startsWith("not ");
      Span span = copy();
      (holds == isNegated ? span.failing : span.holding)
          .add(condition.substring(isNegated ? 4 : 0).replace("loop.first", ALWAYS));
      if (span.holding.size() + span.failing.size() > MOST_CONDITIONS) {
        throw new DataException(
            "the template nests or chains more than the limit of "
                + MOST_CONDITIONS
                + " conditions");
      }
      return span;
    }

    boolean isWritten(Set<String> fail) {
      return fail.containsAll(failing) && Collections.disjoint(holding, fail);
    }
  }

  private final @Nullable String model;
  private final List<Span> spans = new ArrayList<>();

  /**
   * Two entries for each open block: the conditions after its end, and on top those of its ELSE.
   */
  private final Deque<Span> open = new ArrayDeque<>();

  private Span current = new Span();
  private boolean isOfDbt;

  private Jinja(String file) {
    Matcher name = MODEL_FILE.matcher(file);
    model = name.find() ? name.group(1) : null;
    spans.add(current);
  }

  /**
   * The scripts that a template may give, or just the text if it is no template.
   *
   * @param file its name, which for a model of dbt is that of the table that it makes
   * @throws DataException if the readings are too many
   */
  static List<String> readings(String text, String file) {
    if (text.indexOf('{') < 0 || Stream.of("{{", "{%", "{#").noneMatch(text::contains)) {
      return Collections.singletonList(text);
    }
    Script.checkLength(text.length());
    Jinja template = new Jinja(file);
    template.cut(text);
    // Conditions hold unless a branch needs otherwise, so one that is asked twice has one answer.
    Set<Set<String>> choices = new LinkedHashSet<>();
    choices.add(Collections.emptySet());
    template.spans.stream()
        .filter(span -> !span.failing.contains(ALWAYS) && !span.text.toString().trim().isEmpty())
        .forEach(span -> choices.add(span.failing));
    if ((long) choices.size() * text.length() > MOST_READ) {
      throw new DataException("the template's branches make more SQL than the limit of 128 MiB");
    }
    return choices.stream().map(template::write).collect(toList());
  }

  private void cut(String text) {
    int end = 0;
    for (Matcher markup = MARKUP.matcher(text); markup.find(); end = markup.end()) {
      current.text.append(text, end, markup.start());
      String tag = markup.group("tag");
      String expression = markup.group("expression");
      if (expression != null) {
        String sql = variable(markup.group(), expression.replaceFirst("-$", "").trim());
        current
            .text
            .append(sql)
            .append(
                sql.isEmpty() ? blank(markup.group()) : markup.group().replaceAll("[^\\n]", ""));
      } else {
        String words =
            tag == null
                ? ""
                : markup.group("words").replaceAll("[-+]$", "").replaceAll("\\s+", " ").trim();
        if ("include".equals(tag)) {
          current.text.append(variable("{{ include " + words + " }}", ""));
        } else if (tag != null) {
          follow(tag, words);
        }
        current.text.append(blank(markup.group()));
      }
    }
    current.text.append(text, end, text.length());
  }

  private String variable(String written, String expression) {
    Matcher table = DBT_TABLE.matcher(expression);
    isOfDbt |= table.matches() || expression.startsWith("config(");
    if (table.matches()) {
      return table.group(1) != null
          ? "`" + table.group(1) + "`"
          : "`" + table.group(2) + "`.`" + table.group(3) + "`";
    } else if (model != null && expression.equals("this")) {
      return "`" + model + "`";
    } else if (SILENT.matcher(expression).matches()) {
      return "";
    }
    // A quote would end the string that the variable stands in.
    return "{{" + written.replaceAll("['\"`{}]", "").replaceAll("[\\r\\n]", " ") + "}}";
  }

  private void follow(String tag, String words) {
    if (tag.equals("if") || tag.equals("for")) {
      enter(words);
    } else if (tag.matches("macro|call|test|materialization")
        || (tag.equals("set") && !words.contains("="))) {
      enter("not " + ALWAYS);
    } else if (open.isEmpty()) {
      return;
    } else if (tag.equals("elif") || tag.equals("else")) {
      branch(open.pop(), tag.equals("else") ? ALWAYS : words);
    } else if (tag.matches("end(if|for|macro|call|test|materialization|set)")) {
      open.pop();
      start(open.pop());
    }
  }

  private void enter(String condition) {
    open.push(current.copy());
    branch(current, condition);
  }

  private void branch(Span before, String condition) {
    open.push(before.where(condition, false));
    start(before.where(condition, true));
  }

  private void start(Span span) {
    current = span;
    spans.add(span);
  }

  private String write(Set<String> fail) {
    StringBuilder sql = new StringBuilder();
    spans.forEach(span -> sql.append(span.isWritten(fail) ? span.text : blank(span.text)));
    if (isOfDbt && model != null) {
      ScriptLexer lexer = new ScriptLexer(sql.toString());
      Token first = lexer.nextToken();
      while (first.getChannel() != Token.DEFAULT_CHANNEL) {
        first = lexer.nextToken();
      }
      if (first.getText().matches("(?i)select|with|\\(")) {
        sql.insert(
            sql.offsetByCodePoints(0, first.getStartIndex()), "CREATE TABLE `" + model + "` AS ");
      }
    }
    return sql.toString();
  }

  private static String blank(CharSequence text) {
    return NOT_A_LINE_END.matcher(text).replaceAll(" ");
  }
}
