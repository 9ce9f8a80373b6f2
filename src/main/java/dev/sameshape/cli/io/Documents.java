package dev.sameshape.cli.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.load.LocalFolder;
import dev.sameshape.format.Document;
import dev.sameshape.format.Format;
import dev.sameshape.format.Gzip;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.format.scan.Encoding;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.MalformedException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the documents that a command is given: files, folders or standard input. */
public final class Documents {
  public static final String FILES =
      "Files, or folders of them; gzip is unpacked. With none, or with -, standard input is read.";
  private static final String STANDARD_INPUT = "-";
  private static final String IF_LINES = ". If each line is a document, pass --lines";

  private static final Pattern TABLE = Pattern.compile("(?is).*\\.([ct]sv)(\\.gz)?");

  @Option(names = "--lines", description = "Each line is a document. Blank lines are skipped.")
  private boolean lines;

  @Mixin private FlatFlags flags = new FlatFlags();

  private boolean blankFiles;
  private int faults;
  private long documents;
  private long bytes;

  /** Hands over a blank file too, for a check, which must not pass on one. */
  public Documents withBlankFiles() {
    blankFiles = true;
    return this;
  }

  /**
   * Hands each document that is not blank to an action. Bad data is reported with its file and
   * line, and the rest is still read.
   *
   * @return the exit code
   */
  public int forEach(List<String> given, Terminal terminal, Consumer<NamedDocument> action)
      throws IOException {
    CsvOptions options = flags.options();
    for (String file : files(given)) {
      String name = name(file);
      if (!file.equals(STANDARD_INPUT)
          && !lines
          && Files.size(Paths.get(file)) > Limits.DOCUMENT_BYTES) {
        complain(name, Limits.tooLarge().getMessage() + IF_LINES, terminal);
        continue;
      }
      try (InputStream in = open(file, terminal)) {
        read(name, unpacked(in), options, document -> handle(document, action, terminal));
      } catch (DataException undecodable) {
        complain(name, String.valueOf(undecodable.getMessage()), terminal);
      } catch (ZipException | EOFException damaged) {
        complain(name, Gzip.whyUnreadable(damaged), terminal);
      }
    }
    return faults == 0 ? Subcommand.OK : Subcommand.BAD_DATA;
  }

  /** The files to read, in order. A folder gives its files and those below, less hidden ones. */
  public static List<String> files(List<String> given) throws IOException {
    List<String> files = new ArrayList<>();
    for (String name : orStandardInput(given)) {
      if (name.equals(STANDARD_INPUT) || !Files.isDirectory(Paths.get(name))) {
        if (!name.equals(STANDARD_INPUT) && !Files.exists(Paths.get(name))) {
          throw new NoSuchFileException(name);
        }
        files.add(name);
      } else if (!files.addAll(filesIn(Paths.get(name)))) {
        throw new CallException(name + ": the folder holds no file");
      }
    }
    return files;
  }

  public static List<String> orStandardInput(List<String> given) {
    return given.isEmpty() ? Collections.singletonList(STANDARD_INPUT) : given;
  }

  public static InputStream open(String file, Terminal terminal) throws IOException {
    return file.equals(STANDARD_INPUT) ? terminal.in() : Files.newInputStream(Paths.get(file));
  }

  /** A file as messages name it. */
  public static String name(String file) {
    return file.equals(STANDARD_INPUT) ? "standard input" : file;
  }

  public static String names(List<String> given) {
    return orStandardInput(given).stream().map(Documents::name).collect(joining(", "));
  }

  private static List<String> filesIn(Path folder) throws IOException {
    return LocalFolder.files(folder, Integer.MAX_VALUE).stream()
        .map(Path::toString)
        .collect(toList());
  }

  private static BufferedInputStream unpacked(InputStream file) throws IOException {
    BufferedInputStream in = new BufferedInputStream(file);
    return Gzip.starts(head(in)) ? new BufferedInputStream(Gzip.open(in)) : in;
  }

  private void read(
      String name, BufferedInputStream in, CsvOptions options, Consumer<NamedDocument> sink)
      throws IOException {
    CsvOptions table = table(name, options);
    boolean byLines = lines && table == null;
    Charset marked = Encoding.ofMark(head(in));
    Charset charset = marked != null ? marked : options.has("encoding") ? options.encoding() : null;
    // Lines in UTF-16 cannot be split as bytes. Latin-1 keeps bytes as they are.
    boolean decodes = charset != null && !charset.equals(UTF_8);
    Reader text =
        new InputStreamReader(in, (decodes ? requireNonNull(charset) : ISO_8859_1).newDecoder());
    DocumentSplitter splitter = new DocumentSplitter(text, decodes ? UTF_8 : ISO_8859_1, byLines);
    try {
      for (Bytes bytes = splitter.next(); bytes != null; bytes = splitter.next()) {
        Document content = charset != null ? Document.text(bytes) : Document.binary(bytes);
        sink.accept(
            new NamedDocument(
                byLines ? name + ":" + splitter.line() : name,
                flags.describesTable() ? content.describedBy(options) : content,
                table));
      }
    } catch (CharacterCodingException invalid) {
      throw new DataException("invalid " + charset);
    }
  }

  /** Null if neither its name nor a flag makes a file a flat one. */
  private @Nullable CsvOptions table(String name, CsvOptions options) {
    Matcher named = TABLE.matcher(name);
    if (!named.matches()) {
      return flags.describesTable() ? options : null;
    }
    boolean hasTabs = named.group(1).equalsIgnoreCase("tsv") && !options.has("delimiter");
    return hasTabs ? options.with("delimiter", "\t") : options;
  }

  /** What the flags say of every flat file. */
  public CsvOptions tableOptions() {
    return flags.options();
  }

  /** Whether a flag is given that only a flat file can have. */
  public boolean describesTables() {
    return flags.describesTable();
  }

  private static Bytes head(BufferedInputStream in) throws IOException {
    byte[] head = new byte[Encoding.MARK_BYTES];
    in.mark(head.length);
    int length = 0;
    for (int b; length < head.length && (b = in.read()) >= 0; ) {
      head[length++] = (byte) b;
    }
    in.reset();
    return new Bytes(head, 0, length);
  }

  private void handle(NamedDocument document, Consumer<NamedDocument> action, Terminal terminal) {
    documents++;
    bytes += document.content.bytes().length();
    terminal.progress(
        () ->
            String.format(
                Locale.ROOT, "%,d documents and %,d MB so far", documents, bytes / 1_000_000));
    try {
      if ((blankFiles && !lines) || !document.content.isBlank()) {
        action.accept(document);
      }
    } catch (MalformedException fault) {
      String advice = fault.isSecondDocument() ? IF_LINES : "";
      complain(
          document.name,
          lines && document.format() != Format.CSV
              ? fault.withoutLine()
              : fault.getMessage() + advice,
          terminal);
    } catch (DataException fault) {
      complain(document.name, String.valueOf(fault.getMessage()), terminal);
    }
  }

  private void complain(String place, String message, Terminal terminal) {
    faults++;
    terminal.complain(place + ": " + message);
  }
}
