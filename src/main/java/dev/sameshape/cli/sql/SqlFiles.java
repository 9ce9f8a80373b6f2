package dev.sameshape.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.cli.io.Documents;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;

/** The scripts that a command is given: files, folders of them, or standard input. */
public final class SqlFiles {
  static final String FILES =
      "Scripts in UTF-8, or folders of .sql, .hql, .q and .ddl files. With none, or with -,"
          + " standard input is read.";
  static final String FILES_OR_SHELL =
      "SQL and shell scripts in UTF-8, or folders of .sql, .hql, .q, .ddl and .sh files. With none,"
          + " or with -, standard input is read.";

  private static final Pattern SCRIPT_NAME = Pattern.compile("(?i)\\.(sql|hql|q|ddl)$");

  private SqlFiles() {}

  /** The files, with each folder replaced by the scripts in and below it. */
  static List<String> list(List<String> given, boolean shellToo) throws IOException {
    List<String> scripts = new ArrayList<>();
    for (String name : Documents.orStandardInput(given)) {
      List<String> files = Documents.files(Collections.singletonList(name));
      files.removeIf(
          file ->
              !file.equals(name)
                  && !SCRIPT_NAME.matcher(file).find()
                  && !(shellToo && ScriptReader.isShell(file, "")));
      if (!scripts.addAll(files)) {
        throw new CallException(
            name
                + ": the folder holds no .sql, .hql, .q"
                + (shellToo ? ", .ddl or .sh file" : " or .ddl file"));
      }
    }
    return scripts;
  }

  /**
   * A script's text.
   *
   * @throws DataException if it is too long, or not UTF-8
   */
  static String read(String file, Terminal terminal) throws IOException {
    return read(file, Script::checkLength, terminal);
  }

  /** As {@link #read(String, Terminal)}, for a script that our own parser need not take. */
  public static String read(String file, LongConsumer checkLength, Terminal terminal)
      throws IOException {
    if (Files.isDirectory(Paths.get(file))) {
      throw new CallException(file + " is a folder, not a script");
    }
    try (InputStream in = Documents.open(file, terminal)) {
      Bytes text = Limits.newBuffer().appendAll(in, checkLength).from(0);
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(text.array(), text.start(), text.length()))
          .toString();
    } catch (CharacterCodingException e) {
      throw new DataException("this is not UTF-8 text; save it as UTF-8", e);
    }
  }
}
