package dev.sameshape.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A real SQL engine that has the built jar's functions. A JVM runs one, for all of its tests. */
public abstract class Engine {
  /** The zone of every session. */
  public static final String ZONE = "Asia/Shanghai";

  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final Map<String, Path> FOLDERS = new ConcurrentHashMap<>();
  private static Engine running;

  /** The engine whose class the project names in the property {@code engine}. */
  public static synchronized Engine get() {
    if (running == null) {
      try {
        Class<?> type = Class.forName("dev.sameshape.it." + System.getProperty("engine"));
        running = type.asSubclass(Engine.class).getConstructor().newInstance();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("the engine did not start", e);
      }
    }
    return running;
  }

  /** A new, empty folder under the project's build folder. */
  public static Path newFolder(String name) throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(Path.of("..", "scratch").toAbsolutePath().normalize()), name);
  }

  /** {@code hive} or {@code spark}, as {@code --dialect} takes it. */
  public abstract String dialect();

  /** Whether the functions are the Hive classes, and not Spark's native ones. */
  public abstract boolean hasHiveClasses();

  /** The name of the setting for the contract folder. */
  public abstract String contractsSetting();

  /** Runs a statement. Cells are text: null for NULL, and JSON for arrays and structs. */
  public abstract List<List<String>> run(String statement) throws Exception;

  /** Plans a query without running it. */
  protected abstract void plan(String query) throws Exception;

  /** Another session of this engine, as a second job has. It is opened once. */
  public abstract Engine otherSession() throws Exception;

  /** Declares a table over a folder. */
  protected abstract void createTable(String name, String columns, Path folder) throws Exception;

  /** Writes rows as a file of such a table. */
  protected abstract void write(Path file, String columns, List<List<Object>> rows)
      throws IOException;

  /** Runs statements with their tasks in other JVMs, where this engine can do that at a price. */
  public List<List<String>> runApart(String statement) throws Exception {
    return run(statement);
  }

  /** Runs a query that a row will fail, in a way that brings the task's message to the client. */
  protected void runToFailure(String query) throws Exception {
    run(query);
  }

  /** Makes a table of Strings, Integers, {@code byte[]}s and nulls, and gives its name. */
  public final String table(String columns, List<List<Object>> rows) throws Exception {
    return tableInParts(columns, List.of(rows));
  }

  public final String tableInParts(String columns, List<List<List<Object>>> parts)
      throws Exception {
    String name = newName();
    Path folder = newFolder(name);
    for (int i = 0; i < parts.size(); i++) {
      write(folder.resolve("part" + i), columns, parts.get(i));
    }
    createTable(name, columns, folder);
    FOLDERS.put(name, folder);
    return name;
  }

  /** Gives a table that {@link #table} made other rows, with no job. */
  public final void refill(String table, String columns, List<List<Object>> rows) throws Exception {
    write(FOLDERS.get(table).resolve("part0"), columns, rows);
    if (dialect().equals("spark")) {
      run("REFRESH TABLE " + table);
      otherSession().run("REFRESH TABLE " + table);
    }
  }

  public final void useZone(String zone) throws Exception {
    run(
        (dialect().equals("hive") ? "SET hive.local.time.zone=" : "SET spark.sql.session.timeZone=")
            + zone);
  }

  public final void define(String variable, String value) throws Exception {
    run(
        (dialect().equals("hive") ? "SET hivevar:%s=%s" : "SET %s=`%s`")
            .formatted(variable, value));
  }

  public final String newName() {
    return "t" + NAMES.incrementAndGet();
  }

  /** The clause of CREATE TABLE that names a file format. */
  public final String storedAs(String format) {
    return (dialect().equals("hive") ? "STORED AS " : "USING ") + format;
  }

  public final void useContracts(Path folder) throws Exception {
    run("SET " + contractsSetting() + "=" + folder.toUri());
  }

  /** The rows, each as one line with tabs between its cells. */
  public final List<String> lines(String query) throws Exception {
    return Sql.lines(run(query));
  }

  /** The one cell of the one row. */
  public final String value(String query) throws Exception {
    List<List<String>> rows = run(query);
    assertThat(rows).as(query).hasSize(1);
    assertThat(rows.get(0)).as(query).hasSize(1);
    return rows.get(0).get(0);
  }

  public final String planningError(String query) {
    return messages(query, catchThrowable(() -> plan(query)));
  }

  public final String error(String query) {
    return messages(query, catchThrowable(() -> runToFailure(query)));
  }

  /** As {@link #error}, for a query that must run as a job whatever that does to the message. */
  public String taskError(String query) throws IOException {
    return error(query);
  }

  /** Runs a statement of a generated script, so that the message of a failed check is seen. */
  public List<List<String>> runInScript(String statement) throws Exception {
    return run(statement);
  }

  /** The messages of a failure and of its causes. */
  public static String messages(String query, Throwable failure) {
    assertThat(failure).as("the failure of %s", query).isNotNull();
    StringBuilder messages = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      messages.append(cause.getMessage()).append('\n');
    }
    return messages.toString();
  }
}
