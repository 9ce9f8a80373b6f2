package dev.sameshape.format.xml;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Words;
import dev.sameshape.format.scan.Expectations;
import dev.sameshape.format.scan.Expected;
import dev.sameshape.format.scan.Source;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.NameTable;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Tree;

/**
 * Reads the common case, XML 1.0 with no internal DTD subset, straight from UTF-8 bytes, and checks
 * all that well-formedness asks. {@link WoodstoxReader} reads the rest and is its oracle in tests.
 */
final class XmlScanner {
  private static final int HUGE_BYTES = 4 << 20;

  private final Tree tree;
  private final Names names;
  private final TreeBuilder builder;
  private final Source source = new Source("XML");
  private final NameScanner nameScanner;
  private final TextScanner texts;

  /** After each tag, the name of the next start tag and the byte that ends that name. */
  private final Expectations expectations = new Expectations();

  /** The place of the next start tag among the {@link #expectations}. */
  private int next;

  /** For each element or attribute name, the attribute that came next last time. */
  private final NameTable attributeAfter = new NameTable();

  /** For each attribute name, the number of the last start tag that had it. */
  private final NameTable seenInTag = new NameTable();

  private int tagNumber;

  /** Rows mostly start with the same XML declaration, which then needs no second look. */
  private final ByteBuilder lastDeclaration = Limits.newBuffer();

  XmlScanner(Tree tree, TreeBuilder builder) {
    this.tree = tree;
    this.builder = builder;
    names = tree.names();
    nameScanner = new NameScanner(source, names);
    texts = new TextScanner(source, nameScanner);
  }

  /** Reads a document that is not blank; false if it is not one for the scanner. */
  boolean read(Bytes document, XmlOptions options, boolean strict) {
    source.load(document, tree, strict);
    byte[] bytes = source.bytes();
    int at = skipProlog(bytes);
    if (at == Prolog.UNUSUAL) {
      tree.body().setSize(source.start() - Source.GAP);
      return false;
    }
    begin(document, options);
    if (bytes[at] != '<') {
      throw source.expected(at, "'<' to start the root element");
    }
    at = skipOutsideRoot(bytes, rootElement(bytes, at));
    if (at < source.end()) {
      throw bytes[at] == '<' && NameScanner.canStart(bytes[at + 1])
          ? source.secondDocument(at, "a second root element starts here")
          : source.expected(at, "nothing after the root element");
    }
    return true;
  }

  private void begin(Bytes document, XmlOptions options) {
    if (document.length() > HUGE_BYTES) {
      tree.reserve(estimateNodes(source.bytes()));
    }
    builder.begin(options);
    texts.begin();
    attributeAfter.follow(names);
    expectations.follow(names);
    next = afterStartTag(Names.NONE);
    if (!seenInTag.follow(names) && tagNumber > Integer.MAX_VALUE / 2) {
      seenInTag.clear();
      tagNumber = 0;
    }
  }

  /** About one node for each element, which has one slash, and two for each attribute. */
  private int estimateNodes(byte[] bytes) {
    int nodes = 0;
    for (int at = source.start(); at < source.end(); at++) {
      int second = bytes[at + 1];
      if ((bytes[at] == '<' && second == '/') || (bytes[at] == '/' && second == '>')) {
        nodes++;
      } else if (bytes[at] == '=' && second == '"') {
        nodes += 2;
      }
    }
    return Math.min(nodes + nodes / 8, source.end() / 4 + 16);
  }

  private int skipProlog(byte[] bytes) {
    int at = skipDeclaration(bytes, source.skipSpace(source.start()));
    if (at != Prolog.UNUSUAL) {
      at = skipOutsideRoot(bytes, at);
      if (source.has(at, "<!DOCTYPE")) {
        at = new Prolog(bytes, at, source.end()).skipDoctype();
        return at == Prolog.UNUSUAL ? at : skipOutsideRoot(bytes, at);
      }
    }
    return at;
  }

  private int skipDeclaration(byte[] bytes, int at) {
    int known = lastDeclaration.size();
    if (known > 0
        && known <= source.end() - at
        && Words.equal(lastDeclaration.array(), 0, bytes, at, known)) {
      return at + known;
    }
    int end = new Prolog(bytes, at, source.end()).skipDeclaration();
    if (end > at) {
      lastDeclaration.reset(0);
      lastDeclaration.append(bytes, at, end);
    }
    return end;
  }

  /** Skips white space, comments and processing instructions outside the root element. */
  private int skipOutsideRoot(byte[] bytes, int from) {
    int at = source.skipSpace(from);
    while (bytes[at] == '<' && (bytes[at + 1] == '?' || source.has(at + 1, "!--"))) {
      at = source.skipSpace(otherMarkup(bytes, at));
    }
    return at;
  }

  private int rootElement(byte[] bytes, int from) {
    int at = startTag(bytes, from);
    while (builder.depth() > 0) {
      int start = texts.textEnd();
      at = texts.indentation(bytes, at);
      if (bytes[at] != '<') {
        at = text(bytes, at, start);
      }
      int kind = bytes[at + 1];
      if (kind == '/') {
        at = endTag(bytes, at);
      } else if (kind == '!' || kind == '?') {
        at = otherMarkup(bytes, at);
      } else {
        at = startTag(bytes, at);
      }
    }
    return at;
  }

  private int text(byte[] bytes, int from, int start) {
    int at = texts.text(bytes, from);
    if (at >= source.end()) {
      throw source.expected(at, closing(builder.openName()));
    }
    builder.text(start, texts.textEnd());
    return at;
  }

  private int startTag(byte[] bytes, int from) {
    if (builder.depth() == Limits.XML_DEPTH) {
      throw Limits.tooDeep("XML", Limits.XML_DEPTH, source.position(from));
    }
    Expected expected = expectations.at(next);
    boolean isKnown = expected.isAt(bytes, from + 1) || learn(expected, bytes, from + 1);
    int name = expected.name();
    int length = expected.length();
    int start = texts.textEnd();
    if (!isKnown || bytes[from + length] != '>') {
      start(name, start);
      return restOfStartTag(bytes, from + length, name);
    }
    int at = texts.indentation(bytes, from + length + 1);
    if (bytes[at] == '<') {
      start(name, start);
      return at;
    }

    // Look ahead for the end tag: an element that holds only text need not be opened.
    at = texts.text(bytes, at);
    if (bytes[at + 1] == '/' && expected.isAt(bytes, at + 2)) {
      builder.leaf(name, start, texts.textEnd());
      next = afterEndTag(name);
      return at + length + 2;
    }
    start(name, start);
    builder.text(start, texts.textEnd());
    return at;
  }

  /** Learns the name that stands here, and says whether its bytes are short enough to be kept. */
  private boolean learn(Expected expected, byte[] bytes, int at) {
    int name = nameScanner.read(bytes, at, expected.name());
    return expected.learn(name, bytes, at, at + names.length(name) + 1);
  }

  private static int afterStartTag(int name) {
    return 2 * name;
  }

  private static int afterEndTag(int name) {
    return 2 * name + 1;
  }

  private void start(int name, int textStart) {
    builder.start(name, textStart);
    next = afterStartTag(name);
  }

  private int restOfStartTag(byte[] bytes, int from, int element) {
    ByteBuilder values = tree.attributeText();
    tagNumber++;
    int name = element;
    int end = from;
    int at = source.skipSpace(end);
    while (at > end && bytes[at] != '>' && bytes[at] != '/') {
      int before = name;
      name = nameScanner.read(bytes, at, attributeAfter.get(before));
      attributeAfter.set(before, name);
      if (seenInTag.get(name) == tagNumber) {
        throw source.malformed(at, "the attribute " + nameScanner.quote(name) + " is given twice");
      }
      seenInTag.set(name, tagNumber);
      at = source.skipSpace(at + names.length(name));
      if (bytes[at] != '=') {
        throw source.expected(at, "'=' after the attribute's name");
      }
      int start = values.size();
      end = texts.attributeValue(bytes, source.skipSpace(at + 1), values);
      builder.attribute(name, start, values.size());
      at = source.skipSpace(end);
    }
    builder.endAttributes();
    if (bytes[at] == '>') {
      return at + 1;
    }
    if (!source.has(at, "/>")) {
      throw bytes[at] == '/'
          ? source.expected(at + 1, "'>'")
          : source.expected(at, "a space, '>' or '/>'");
    }
    builder.end(texts.textEnd());
    next = afterEndTag(element);
    return at + 2;
  }

  private int endTag(byte[] bytes, int from) {
    int name = builder.openName();
    int at = from + 2 + names.length(name);
    if (!names.isAt(name, bytes, from + 2) || bytes[at] != '>') {
      at = unusualEndTag(bytes, from, name);
    }
    builder.end(texts.textEnd());
    next = afterEndTag(name);
    return at + 1;
  }

  /** Where the {@code >} of an end tag stands that has white space before it. */
  private int unusualEndTag(byte[] bytes, int from, int name) {
    if (!nameScanner.isAt(name, bytes, from + 2)) {
      throw mismatch(bytes, from, name);
    }
    int at = source.skipSpace(from + 2 + names.length(name));
    if (bytes[at] != '>') {
      throw source.expected(at, "'>'");
    }
    return at;
  }

  private DataException mismatch(byte[] bytes, int at, int open) {
    if (at + 2 >= source.end() || nameScanner.skip(bytes, at + 2) >= source.end()) {
      return source.expected(source.end(), closing(open));
    }
    String found = closing(nameScanner.read(bytes, at + 2));
    return source.malformed(at, "expected " + closing(open) + " but found " + found);
  }

  private String closing(int name) {
    return "</" + nameScanner.quote(name) + ">";
  }

  private int otherMarkup(byte[] bytes, int at) {
    if (source.has(at, "<![CDATA[")) {
      int start = texts.textEnd();
      int end = texts.cdata(bytes, at + 9);
      builder.text(start, texts.textEnd());
      return end;
    } else if (source.has(at, "<!--")) {
      return texts.comment(bytes, at + 4);
    } else if (source.has(at, "<?")) {
      return texts.instruction(bytes, at + 2);
    }
    throw source.expected(at + 2, "<!-- or <![CDATA[");
  }
}
