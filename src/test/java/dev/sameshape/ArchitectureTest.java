package dev.sameshape;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sameshape.bytes.LongOnPurpose;
import dev.sameshape.tree.Tree;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package imports only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "bytes",
          "tree",
          "value",
          "format",
          "path",
          "normalize",
          "split",
          "contract",
          "table",
          "profile",
          "function",
          "sql",
          "catalog",
          "api",
          "hadoop",
          "hive",
          "spark",
          "maxcompute",
          "cli");

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importUrl(Tree.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesImportOnlyThoseBeforeThem() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
          .check(SOURCE);
    }
    noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(SOURCE);
  }

  /** The catalog lists its functions, and the command line has commands for it. */
  @Test
  void nothingOnTheRowPathImportsTheSqlTools() {
    onlyIn(List.of("sql", "catalog", "cli"), "dev.sameshape.sql..");
  }

  @Test
  void onlyAdaptersKnowAnEngineOrTheCommandLine() {
    onlyIn(
        List.of("hadoop", "spark", "hive", "cli.engine"),
        "org.apache.hadoop..",
        "org.apache.spark..",
        "scala..");
    onlyIn(List.of("cli"), "picocli..");
  }

  /** Its messages reach users of SQL and of Java too. The flags of Hive's shells are not ours. */
  @Test
  void theCoreNamesNoFlag() throws IOException {
    for (String layer : LAYERS.subList(0, LAYERS.indexOf("api") + 1)) {
      try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/sameshape", layer))) {
        for (Path file :
            files
                .filter(each -> Files.isRegularFile(each) && !each.endsWith("ShellScript.java"))
                .toList()) {
          assertThat(Files.readAllLines(file))
              .as("%s", file)
              .noneMatch(line -> line.matches(".*\"(.* )?--(?!hivevar)[a-z]{2}.*"));
        }
      }
    }
  }

  @Test
  void noEnginesAdapterImportsAnothers() {
    onlyIn(List.of("hive"), "dev.sameshape.hive..");
    onlyIn(List.of("maxcompute"), "dev.sameshape.maxcompute..", "com.aliyun..");
    onlyIn(List.of("hadoop", "hive", "spark", "cli"), "dev.sameshape.hadoop..");
    onlyIn(List.of("spark", "cli"), "dev.sameshape.spark..", "org.apache.spark..");
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.sameshape.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void onePlaceBuildsReadersAndOneTakesSteps() {
    onlyFrom("DocumentReader|Document|XmlReader|Json(Reader|Skipper)", "JsonReader|XmlReader");
    onlyFrom("Step.*|Mover.*|PathParser", "Step\\$Kind");
  }

  private static void onlyFrom(String users, String used) {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(" + users + ")(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.sameshape\\..*\\.(" + used + ")")
        .check(SOURCE);
  }

  @Test
  void methodsThatAreLongOnPurposeStayLong() {
    List<JavaMethod> marked =
        SOURCE.stream()
            .flatMap(type -> type.getMethods().stream())
            .filter(method -> method.isAnnotatedWith(LongOnPurpose.class))
            .toList();
    assertThat(marked).isNotEmpty();
    for (JavaMethod method : marked) {
      assertThat(codeBytes(method)).as(method.getFullName()).isGreaterThan(325);
    }
  }

  /** Where a method's last instruction starts, by the listing of its class. */
  private static int codeBytes(JavaMethod method) {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    String file = method.getOwner().getSource().orElseThrow().getUri().toString();
    ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-p", "-c", "-s", file);
    String head =
        " " + method.getName() + "\\(.*\\R *descriptor: " + Pattern.quote(method.getDescriptor());
    String code = listing.toString().split(head, 2)[1].split("\\R\\R", 2)[0];
    return Pattern.compile("(?m)^ *(\\d+): [a-z]")
        .matcher(code)
        .results()
        .mapToInt(line -> Integer.parseInt(line.group(1)))
        .max()
        .orElseThrow();
  }

  @Test
  void eachPackageSaysItsJob() throws IOException {
    try (Stream<Path> all = Files.walk(Path.of("src/main/java"))) {
      List<Path> files = all.filter(Files::isRegularFile).toList();
      assertThat(files).allMatch(file -> Files.exists(file.resolveSibling("package-info.java")));
    }
  }

  private static void onlyIn(List<String> layers, String... libraries) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(layers))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries)
        .check(SOURCE);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.sameshape." + layer + "..").toArray(String[]::new);
  }
}
