package dev.sameshape.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs each group of {@link Extremes} in a JVM with a small heap and a 512 KB stack. */
@Tag("long")
class LimitsTest {
  private static final String LIBRARIES =
      "woodstox|stax2|jackson-core|json|minidev|slf4j|re2j|jackson-databind|jackson-annotations|antlr4|assertj|opentest4j";

  /** The tests' class path less the engines, whose jars' indexes alone would fill the heap. */
  private static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.endsWith(".jar") || entry.matches(".*(" + LIBRARIES + ").*"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  @ParameterizedTest
  @CsvSource({
    "refused,48m",
    "oversized,160m",
    // The largest frames are those of code that the JVM still profiles.
    "deepest,48m -Xbatch -XX:TieredStopAtLevel=3",
    "widest,400m",
    "longest,300m",
    "endless,24m",
    "overflowing,200m",
    "shared,600m",
    "bombs,512m",
    "wrapped,512m"
  })
  void holdsUnderASmallHeapAndStack(String group, String heapAndFlags, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(command, ("-Xss512k -XX:+UseG1GC -Xmx" + heapAndFlags).split(" "));
    Collections.addAll(command, "-cp", classPath(), Extremes.class.getName(), group);
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      // Not a measure of speed: at these sizes, anything quadratic would take hours.
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("it ended").isTrue();
      assertThat(log).content(StandardCharsets.UTF_8).isEqualToIgnoringNewLines(group + " held");
    } finally {
      process.destroyForcibly();
    }
  }
}
