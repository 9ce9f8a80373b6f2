package dev.sameshape.hive;

import static java.util.stream.Collectors.toList;

import dev.sameshape.hadoop.HadoopSession;
import dev.sameshape.table.dialect.TableFormat;
import dev.sameshape.value.StoredTimes;
import java.io.File;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Hive's session, as the planner or a task sees it. */
final class HiveSession implements HadoopSession {
  private static final String FOLDER = "sameshape.contracts";
  private static final String ZONE = "hive.local.time.zone";
  private static final List<String> SETTINGS = Arrays.asList(FOLDER, ZONE);

  private final @Nullable Configuration configuration;
  private final Supplier<List<File>> addedFiles;

  private HiveSession(@Nullable Configuration configuration, Supplier<List<File>> addedFiles) {
    this.configuration = configuration;
    this.addedFiles = addedFiles;
  }

  /**
   * The session of whichever engine is running a Hive function on this thread.
   *
   * @param notes what the planner left in the plan, for a task that Hive gives no session
   */
  static HadoopSession current(Map<String, String> notes) {
    try {
      Configuration task = Linked.task();
      if (task != null) {
        return new HiveSession(task, HiveSession::workingDirectory);
      }
      for (Host host : ServiceLoader.load(Host.class, Host.class.getClassLoader())) {
        HadoopSession hosted = host.current();
        if (hosted != null) {
          return hosted;
        }
      }
      SessionState planner = SessionState.get();
      if (planner != null) {
        Configuration settings = Linked.settings(planner);
        SETTINGS.forEach(name -> notes.put(name, settings.get(name, "")));
        return new HiveSession(settings, () -> resources(planner));
      } else if (notes.get(FOLDER) != null) {
        // The JVM that reads the small side of a map join, with the added files beside it.
        Configuration settings = new Configuration();
        SETTINGS.forEach(name -> settings.set(name, notes.get(name)));
        return new HiveSession(settings, HiveSession::workingDirectory);
      }
    } catch (LinkageError | SecurityException notHive) {
      // A host may have Hive's function API but none of its sessions.
    }
    return new HiveSession(null, Collections::emptyList);
  }

  private static List<File> resources(SessionState planner) {
    return planner.list_resource(SessionState.ResourceType.FILE, null).stream()
        .map(File::new)
        .collect(toList());
  }

  private static List<File> workingDirectory() {
    File[] files = new File(".").listFiles();
    return files == null ? Collections.emptyList() : Arrays.asList(files);
  }

  @Override
  public String folderSetting() {
    return FOLDER;
  }

  @Override
  public @Nullable String contractFolder() {
    return configuration == null ? null : configuration.get(folderSetting());
  }

  @Override
  public Configuration hadoopConfiguration() {
    return configuration == null ? new Configuration() : configuration;
  }

  @Override
  public List<File> addedFiles() {
    return addedFiles.get();
  }

  @Override
  public ZoneId zone() {
    // Hive 2 has no such setting, and shows every timestamp in the JVM's zone.
    String zone =
        configuration == null || HiveTimes.ARE_JDBC_CLASSES
            ? ""
            : configuration.getTrimmed(ZONE, "");
    return zone.isEmpty() || zone.equalsIgnoreCase("LOCAL")
        ? ZoneId.systemDefault()
        : ZoneId.of(zone);
  }

  @Override
  public @Nullable ZoneId clocks() {
    return HiveTimes.ARE_JDBC_CLASSES ? zone() : null;
  }

  /** Hive writes a time to Parquet as an instant in the JVM's zone. */
  @Override
  public StoredTimes storedTimes(@Nullable TableFormat storage) {
    ZoneId zone = zone();
    ZoneId own = ZoneId.systemDefault();
    StoredTimes times =
        HadoopSession.super.storedTimes(storage).shownIn(zone).inOldCalendar(zone, own, own);
    if (storage == TableFormat.PARQUET) {
      // The old calendar knows no local mean time.
      ZoneId standard = ZoneOffset.ofTotalSeconds(TimeZone.getDefault().getRawOffset() / 1000);
      return times.through(zone, own).inOldCalendar(zone, standard, ZoneOffset.UTC);
    }
    return storage == TableFormat.ORC ? times.inOrc(zone, !HiveTimes.ARE_JDBC_CLASSES) : times;
  }

  /**
   * To verify these methods the JVM loads JobConf and HiveConf. In a class of their own they fail
   * when called, and not when the session's class is loaded.
   */
  private static final class Linked {
    static @Nullable Configuration task() {
      MapredContext task = MapredContext.get();
      return task == null ? null : task.getJobConf();
    }

    static Configuration settings(SessionState planner) {
      return planner.getConf();
    }
  }
}
