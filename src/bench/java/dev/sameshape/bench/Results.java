package dev.sameshape.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The comparisons of one run, which every benchmark project adds to. */
public final class Results {
  private static final Path FOLDER = Path.of("target", "bench");
  private static final Path FILE = FOLDER.resolve("results.tsv");

  /** The same work done by sameshape and by a peer, in microseconds a document. */
  record Comparison(String work, String peer, double ours, double theirs) {
    double ratio() {
      return theirs / ours;
    }

    String row() {
      return String.format(
          Locale.ROOT, "| %s | %s | %,.1f | %,.1f | **%.1f** |", work, peer, ours, theirs, ratio());
    }
  }

  private Results() {}

  public static void add(String work, String peer, double ourMicros, double theirMicros) {
    System.out.println(new Comparison(work, peer, ourMicros, theirMicros).row());
    try {
      Files.createDirectories(FOLDER);
      Files.writeString(
          FILE,
          work + "\t" + peer + "\t" + ourMicros + "\t" + theirMicros + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }

  /** The median of some times, less the first few, which only warmed up. */
  public static double median(double[] times, int warmUps) {
    return Arrays.stream(times).skip(warmUps).sorted().toArray()[(times.length - warmUps) / 2];
  }

  /** Prints the run's table, and draws its chart. */
  public static void main(String[] args) throws IOException {
    List<Comparison> all =
        Files.readAllLines(FILE).stream()
            .map(line -> line.split("\t", -1))
            .map(
                f -> new Comparison(f[0], f[1], Double.parseDouble(f[2]), Double.parseDouble(f[3])))
            .toList();
    System.out.println("| Work | Against | sameshape, µs | Peer, µs | Times as fast |");
    System.out.println("|---|---|--:|--:|--:|");
    all.forEach(each -> System.out.println(each.row()));
    Files.writeString(FOLDER.resolve("performance.svg"), Chart.of(all));
  }
}
