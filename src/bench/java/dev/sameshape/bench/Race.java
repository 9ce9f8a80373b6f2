package dev.sameshape.bench;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times whole queries, planning included. They take turns, so that noise falls on all alike. */
public final class Race {
  private static final int ROUNDS = 3;
  private static final Duration WARM_UP = Duration.ofSeconds(2);

  /** Runs a query and gives its first cell. */
  public interface Engine {
    Object run(String query) throws Exception;
  }

  /** Fills the table {@code t}, whose column is {@code doc}, in the place of what it held. */
  public interface Loader {
    void load(Corpus documents) throws Exception;
  }

  private final Engine engine;
  private final Loader loader;
  private final String title;
  private final Pattern wanted;
  private Corpus loaded;

  /** {@code arguments} may hold a pattern that picks work by its name. */
  public Race(String title, Engine engine, Loader loader, String[] arguments) {
    this.title = title;
    this.loader = loader;
    this.engine = engine;
    wanted = Pattern.compile(arguments.length == 0 ? "" : arguments[0]);
  }

  public boolean wants(String work) {
    return wanted.matcher(work).find();
  }

  /** Compares queries of some documents, if that work is wanted. */
  public void run(String name, Corpus documents, Query ours, Query... peers) throws Exception {
    String work = prepare(name, documents);
    if (wants(work)) {
      compare(work, documents.rows(), ours, peers);
    }
  }

  /** The best ratio that any function could reach: that of one which does no work. */
  public void bound(String name, Corpus documents, Query idle, Query peer) throws Exception {
    String work = prepare(name, documents);
    if (wants(work)) {
      checkAndWarmUp(idle);
      checkAndWarmUp(peer);
      time(work, documents.rows(), List.of(idle, peer));
    }
  }

  /** Loads the documents if the work is wanted, and gives its whole name. */
  private String prepare(String name, Corpus documents) throws Exception {
    String work = title + ": " + name + ", " + documents.name();
    if (wants(work) && !documents.equals(loaded)) {
      loader.load(documents);
      loaded = documents;
    }
    return work;
  }

  /** Checks that all queries give the same rows, and then records the median of each. */
  public void compare(String work, int documents, Query ours, Query... peers) throws Exception {
    Object expected = checkAndWarmUp(ours);
    for (Query peer : peers) {
      if (expected == null || !expected.equals(checkAndWarmUp(peer))) {
        throw new IllegalStateException(work + ": the rows differ from those of " + peer.name());
      }
    }
    time(work, documents, Stream.concat(Stream.of(ours), Arrays.stream(peers)).toList());
  }

  private void time(String work, int documents, List<Query> queries) throws Exception {
    double[][] micros = new double[queries.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < queries.size(); i++) {
        long start = System.nanoTime();
        engine.run(queries.get(i).timed());
        micros[i][round] = (System.nanoTime() - start) / 1e3 / documents;
      }
    }
    for (int i = 1; i < queries.size(); i++) {
      Results.add(
          work, queries.get(i).name(), Results.median(micros[0], 0), Results.median(micros[i], 0));
    }
  }

  /** Gives the query's checksum, once the compiler has had as long for it as for any other. */
  private Object checkAndWarmUp(Query query) throws Exception {
    long start = System.nanoTime();
    Object checksum = engine.run(query.checksum());
    while (System.nanoTime() - start < WARM_UP.toNanos()) {
      engine.run(query.timed());
    }
    return checksum;
  }
}
