package dev.sameshape.it;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * A test of generated tables. The properties {@code catalog} and {@code format} say where they go.
 */
public abstract class StorageCase {
  /** Marks tests that take many jobs, and so run only in the projects that set this property. */
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfSystemProperty(named = "storageTests", matches = "true")
  public @interface WhereAskedFor {}

  private static final String VECTORIZATION = "hive.vectorized.execution.enabled";

  protected final Engine engine = Engine.get();

  protected String usualVectorization;

  @BeforeEach
  void noteSettings() throws Exception {
    usualVectorization = vectorization();
  }

  /** A load that fails leaves it off, and the other tests want Hive's default. */
  @AfterEach
  void restoreSettings() throws Exception {
    if (isHive()) {
      engine.run("SET " + VECTORIZATION + "=" + usualVectorization);
    }
  }

  protected final String vectorization() throws Exception {
    return isHive() ? engine.value("SELECT '${hiveconf:" + VECTORIZATION + "}'") : "";
  }

  /** Empty, or the name of a catalog and a dot. */
  protected final String catalog() {
    return System.getProperty("catalog", "");
  }

  protected final String format() {
    return System.getProperty("format", isHive() ? "orc" : "parquet");
  }

  protected final boolean isHive() {
    return engine.dialect().equals("hive");
  }
}
