package dev.sameshape.format;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.format.scan.Encoding;
import dev.sameshape.format.xml.Encodings;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.LineColumn;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A document before it is read: UTF-8 text, or bytes as they were sent. It owns neither. */
public final class Document {
  private final Bytes bytes;
  private final boolean isText;

  private final @Nullable Object owner;

  /** What its source says of it as a flat file. */
  private final @Nullable CsvOptions description;

  private Document(
      Bytes bytes, boolean isText, @Nullable Object owner, @Nullable CsvOptions description) {
    this.owner = owner;
    this.bytes = bytes;
    this.isText = isText;
    this.description = description;
  }

  /** Text, so that an encoding which it declares is ignored. */
  public static Document text(Bytes utf8) {
    return text(utf8, null);
  }

  /** Text that is a view of an immutable object, by which it is known again with no comparison. */
  public static Document text(Bytes utf8, @Nullable Object owner) {
    return new Document(utf8, true, owner, null);
  }

  /**
   * Text as Java holds it.
   *
   * @throws DataException for half a surrogate pair, which encoding would turn into '?'
   */
  public static Document text(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        Bytes before = Bytes.of(text.substring(0, i - 1));
        throw new DataException(
            "half of a surrogate pair at " + LineColumn.of(before, before.length()));
      }
    }
    return text(Bytes.of(text));
  }

  /** Bytes, which name their own encoding if their format lets them. */
  public static Document binary(Bytes bytes) {
    return new Document(bytes, false, null, null);
  }

  public Bytes bytes() {
    return bytes;
  }

  public boolean isBlank() {
    return bytes.withoutMark().isBlank();
  }

  /** This with settings for a flat file, which overrule those that it is read with. */
  public Document describedBy(CsvOptions settings) {
    return new Document(bytes, isText, owner, settings);
  }

  CsvOptions tableOptions(ReadOptions options) {
    return description == null ? options.csv : options.csv.with(description);
  }

  /** The document as UTF-8 with no mark. */
  public Bytes decoded(Format format) {
    return decoded(ReadOptions.of(format));
  }

  Bytes decoded(ReadOptions options) {
    Limits.checkDocument(bytes.length());
    if (Gzip.starts(bytes)) {
      throw new DataException(
          "the document is compressed with gzip; pass it as BINARY through gunzip(...) first");
    } else if (isText) {
      return bytes.withoutMark();
    }
    // An editor that saves in another encoding adds the mark and leaves a declaration as it was.
    Charset charset = Encoding.ofMark(bytes);
    if (charset == null) {
      charset =
          options.format == Format.XML
              ? Encodings.declaredBy(bytes)
              : tableOptions(options).encoding();
    }
    return Encoding.toUtf8(bytes, charset, options.format.name()).withoutMark();
  }

  Document copyTo(ByteBuilder buffer) {
    int start = buffer.size();
    return new Document(buffer.append(bytes).from(start), isText, owner, description);
  }

  boolean hasOwner() {
    return owner != null;
  }

  boolean hasOwnerOf(Document other) {
    return owner != null && owner == other.owner;
  }

  boolean isEqualTo(Document other) {
    return isText == other.isText && bytes.equals(other.bytes);
  }
}
