package dev.sameshape.profile.draft;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Format;
import dev.sameshape.path.Path;
import dev.sameshape.profile.Count;
import dev.sameshape.profile.DocumentOrder;
import dev.sameshape.profile.Html;
import dev.sameshape.profile.PathCounts;
import dev.sameshape.profile.Profile;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Conventions;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of a feed, from a profile or a schema: what key rules and drafts are made from. */
public final class Outline {
  final Member document;
  final Format format;

  /** Whether this comes from a schema, at least in part, whose paths may be without number. */
  final boolean isDeclared;

  /** The path from a record to the value that says its kind, if each kind is to have a table. */
  @Nullable String splitBy;

  /** Whether objects should be fields wherever they can, and not JSON text. */
  boolean isForTables;

  /** The {@code impl} settings that the samples were read with, which a draft passes on. */
  final Map<String, Object> settings = new LinkedHashMap<>();

  public Outline(Member document, Format format, boolean isDeclared) {
    this.document = document;
    this.format = format;
    this.isDeclared = isDeclared;
  }

  public static Outline of(Profile profile) {
    PathCounts root = profile.root();
    List<PathCounts> paths = new ArrayList<>(singletonList(root));
    List<Member> all = new ArrayList<>(singletonList(member(root)));
    // Each item of an array at the top, and so each row of a flat file, counts as a document.
    all.get(0).evidence = root.values();
    for (int i = 0; i < all.size(); i++) {
      Member parent = all.get(i);
      parent.mayBeXml = parent.isInText || profile.format().hasElements();
      boolean hasItems = paths.get(i).hasNumberedItems();
      for (PathCounts path : DocumentOrder.of(paths.get(i))) {
        Member member = member(path);
        member.isItem = hasItems && path.mayBeNumbered();
        member.isInText = parent.isInText || parent.hasEmbedded();
        member.evidence =
            root.isList() || path.isInFold()
                ? Math.min(parent.evidence, member.present)
                : path.count(Count.DOCUMENTS);
        parent.children.add(member);
        paths.add(path);
        all.add(member);
      }
    }
    for (int i = all.size() - 1; i > 0 && profile.format().hasElements(); i--) {
      all.get(i).isMarkup = isMarkup(all.get(i), paths.get(i));
    }
    return new Outline(all.get(0), profile.format(), false);
  }

  private static Member member(PathCounts path) {
    String key = path.key().toString();
    // No path can name a key that holds half a surrogate pair.
    boolean hasName = !path.isStar() && Bytes.of(key).equals(path.key());
    Member member = new Member(hasName ? key : null);
    PathCounts parent = path.parent();
    member.children = new ArrayList<>(0);
    member.isList = path.isList();
    member.hasItems = path.hasItems();
    member.nestsLists = path.count(Count.NESTED_ARRAYS) > 0;
    member.hasEmpties = path.empty() > 0;
    member.isAlways = hasName && !member.hasEmpties && path.count(Count.FILLED) == path.parents();
    member.holdsOneKey =
        path.children().stream().mapToLong(PathCounts::present).sum()
            == path.count(Count.OBJECTS) - path.count(Count.EMPTY_OBJECTS);
    member.objects = path.count(Count.OBJECTS) > 0;
    member.texts = path.count(Count.TEXTS) > 0;
    member.numbers = path.count(Count.NUMBERS) > 0;
    member.booleans = path.count(Count.BOOLEANS) > 0;
    member.coversUnderscore = parent != null && parent.foldsUnderscore();
    member.forms = path.forms();
    member.meaning = path.meaning();
    member.present = path.count(Count.PRESENT);
    member.values = path.values();
    member.widest = path.widest();
    member.plainObjects = path.count(Count.OBJECTS) - path.count(Count.EMBEDDED_OBJECTS);
    member.hasPlainArrays = path.hasPlainArrays();
    member.hasEmbeddedArrays = path.count(Count.EMBEDDED_ARRAYS) > 0;
    member.hasEmbeddedObjects = path.count(Count.EMBEDDED_OBJECTS) > 0;
    member.hasEmptyObjects = path.count(Count.EMPTY_OBJECTS) > 0;
    member.hasLoneScalars = path.scalars() > path.count(Count.SCALAR_ITEMS);
    member.hasUnopened = path.count(Count.UNOPENED) > 0;
    member.isBesideChildren = path.count(Count.BESIDE_CHILDREN) > 0;
    member.isNumbered = path.count(Count.NUMBERED) > 0;
    return member;
  }

  /** A stray text in a few records makes no markup of them all, unless they are HTML. */
  private static boolean isMarkup(Member element, PathCounts path) {
    boolean isHtml =
        element.children.stream()
            .map(child -> String.valueOf(child.key))
            .allMatch(key -> Conventions.hasPrefix(key) || Html.isTag(key));
    for (Member child : element.children) {
      boolean isProse = child.isBesideChildren && child.forms.narrowestType().equals(Type.STRING);
      boolean isUsual = 2 * (child.present + path.scalars()) >= path.values() - path.empty();
      if (isProse ? isHtml || isUsual : isHtml && child.isMarkup) {
        return true;
      }
    }
    return false;
  }

  /** These samples, completed by what a schema of them says. They must not be used again. */
  public Outline completedBy(Outline schema) {
    if (schema.format != format) {
      throw new CallException(
          "the schema is one of "
              + schema.format.label()
              + ", but the samples are "
              + format.label());
    }
    Overlay.complete(document, schema.document, format);
    Outline both = new Outline(document, format, true);
    both.splitBy = splitBy;
    return both;
  }

  /** The paths to the members at the top, such as the root elements. */
  public Records tops() {
    return Records.of(
        document.children.stream()
            .filter(top -> top.key != null)
            .map(top -> Path.parse("$" + top.step()))
            .collect(toList()));
  }

  /** Has drafts print these settings, in order. Each is a text, a number or a boolean. */
  public Outline withSettings(Map<String, ?> impl) {
    settings.putAll(impl);
    return this;
  }

  /** Changes this into the outline that a draft of tables is made from. */
  public Outline forTables(Records records) {
    isForTables = true;
    Wrappers.tidy(this, records.keys().isEmpty());
    return this;
  }

  /** The {@code forceArrayKeys} that give each path one shape. */
  public String arrayKeys() {
    return new ArrayKeys(this).text();
  }

  /**
   * The key that a name has where no namesake makes it keep its prefix. A step that is written with
   * the prefix finds it there too.
   */
  String withoutPrefix(String key) {
    return format.hasElements() ? localKey(key) : key;
  }

  static String localKey(String key) {
    int colon = key.indexOf(':');
    return colon < 0
        ? key
        : (Conventions.hasPrefix(key) ? Conventions.ATTRIBUTE_PREFIX : "")
            + key.substring(colon + 1);
  }
}
