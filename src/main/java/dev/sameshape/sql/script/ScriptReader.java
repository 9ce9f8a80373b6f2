package dev.sameshape.sql.script;

import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one way from a script's text to its statements, for lineage, impact and Trino. Immutable. */
public final class ScriptReader {
  /** Takes each statement in turn. Only a tolerant reader calls more than {@link #parsed}. */
  public interface Listener {
    /** It may throw a fault of its own, which is then treated as any other. */
    void parsed(StatementContext statement);

    /** Whether a statement that holds that kind of token is to be parsed. */
    default boolean wants(int token) {
      return true;
    }

    default void refused(DataException fault) {
      throw fault;
    }

    /** Is told, with the place, of what was guessed or passed over in the next statement. */
    default void doubted(String reason) {}
  }

  private static final Pattern SHELL_FILE = Pattern.compile("(?i)\\.(sh|bash|ksh)$");
  private static final Pattern SHELL_START = Pattern.compile("\uFEFF?#![^\\n]*sh\\b");

  /** The database of names that give none. */
  public final @Nullable String database;

  /** The values of variables. */
  final Map<String, String> defined;

  final boolean isStrict;

  private ScriptReader(@Nullable String database, Map<String, String> defined, boolean isStrict) {
    this.database =
        database == null || database.trim().isEmpty() ? null : Identifiers.of(database.trim());
    this.defined = defined;
    this.isStrict = isStrict;
  }

  /** It throws at the first fault, and guesses nothing. */
  public static ScriptReader strict(@Nullable String database, Map<String, String> defined) {
    return new ScriptReader(database, defined, true);
  }

  /** It mends some slips, and a statement that does not parse costs only itself. */
  public static ScriptReader tolerant(@Nullable String database, Map<String, String> defined) {
    return new ScriptReader(database, defined, false);
  }

  public static boolean isShell(String file, String text) {
    return SHELL_FILE.matcher(file).find() || SHELL_START.matcher(text).lookingAt();
  }

  /**
   * The passages of each reading of a script. Only a template has several readings, and only a
   * shell script several passages in one.
   *
   * @throws DataException if it is past a limit, or a shell could not cut it into words
   */
  public List<List<Passage>> readings(String file, String text, boolean isShell) {
    List<List<Passage>> readings = new ArrayList<>();
    for (String reading : Jinja.readings(text, file)) {
      readings.add(
          isShell
              ? ShellScript.passages(reading, this)
              : Collections.singletonList(plain(reading)));
    }
    return readings;
  }

  /** The same for a script that is in no file. */
  public List<List<Passage>> readings(String text) {
    return readings("", text, isShell("", text));
  }

  /** SQL that is to be written out again, and so must keep the markup of its template. */
  public Passage plain(String sql) {
    return new Passage(sql, line -> line, this);
  }

  /** The reader of one client that a shell script calls. */
  ScriptReader with(@Nullable String chosen, Map<String, String> values) {
    return new ScriptReader(chosen == null ? database : chosen, values, isStrict);
  }
}
