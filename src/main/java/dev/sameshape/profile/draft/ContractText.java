package dev.sameshape.profile.draft;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sameshape.contract.load.ContractFile;
import dev.sameshape.format.json.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a stored contract, which is edited without touching its comments or its layout. A
 * field goes by its name, after those of the structs around it.
 */
final class ContractText {
  private static final Pattern TO_COMMA = Pattern.compile("(?s)(?:\\s|/\\*.*?\\*/|//[^\n]*+)*+,");

  /** Where a member's key starts, and where its value starts and ends. */
  private static final class Span {
    int key;
    int start;
    int end;
    @Nullable Span lastMember;
  }

  private final Map<List<String>, Span> spans = new HashMap<>();
  private final List<String> document;
  private final String lineEnd;
  private String text;

  /** {@code text} is that of a contract that compiles, in the long form or the short one. */
  ContractText(String text) {
    this.text = text;
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    List<String> longForm = Arrays.asList("semImpl", "document");
    document = find(longForm) == null ? Collections.emptyList() : longForm;
  }

  private @Nullable Span find(List<String> keys) {
    if (spans.isEmpty()) {
      try (JsonParser parser = ContractFile.JSON.createParser(text.toCharArray())) {
        read(parser, Collections.emptyList());
      } catch (IOException malformed) {
        throw new UncheckedIOException(malformed);
      }
    }
    return spans.get(keys);
  }

  private Span read(JsonParser parser, List<String> keys) throws IOException {
    Span span = new Span();
    span.key = Math.max(0, (int) parser.currentTokenLocation().getCharOffset());
    boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
    span.start = (int) parser.currentTokenLocation().getCharOffset();
    while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
      span.lastMember = read(parser, with(keys, parser.currentName()));
    }
    parser.skipChildren().finishToken();
    span.end = (int) parser.currentLocation().getCharOffset();
    spans.put(keys, span);
    return span;
  }

  static List<String> with(List<String> keys, String key) {
    List<String> longer = new ArrayList<>(keys);
    longer.add(key);
    return longer;
  }

  private List<String> keysOf(List<String> field) {
    List<String> keys = new ArrayList<>(document);
    field.forEach(name -> Collections.addAll(keys, "props", name));
    return keys;
  }

  private void replace(int start, int end, String other) {
    text = text.substring(0, start) + other + text.substring(end);
    spans.clear();
  }

  static String json(Object value) {
    return JsonText.compact(value).toString();
  }

  /** Sets one key of a field. */
  void set(List<String> field, String key, Object value) {
    setIn(keysOf(field), key, value);
  }

  /** Sets one key of the contract as a whole. */
  void setAtTop(String key, Object value) {
    if (!document.isEmpty()) {
      object(document, "impl");
    }
    setIn(document.isEmpty() ? document : with(document, "impl"), key, value);
  }

  private void setIn(List<String> object, String key, Object value) {
    Span old = find(with(object, key));
    if (old != null) {
      replace(old.start, old.end, json(value));
    } else {
      addBeside(object, json(key) + ": " + json(value));
    }
  }

  /** The object under a key, which is made if there is none. */
  private Span object(List<String> parent, String key) {
    Span span = find(with(parent, key));
    if (span == null || text.charAt(span.start) != '{') {
      setIn(parent, key, Collections.emptyMap());
    }
    return requireNonNull(find(with(parent, key)));
  }

  /** Adds a member right after an object's last. */
  private void addBeside(List<String> object, String member) {
    Span span = requireNonNull(find(object));
    int at = span.lastMember == null ? span.start + 1 : span.lastMember.end;
    replace(at, at, (span.lastMember == null ? "" : ", ") + member);
  }

  void unset(List<String> field, String key) {
    remove(keysOf(field), key);
  }

  /** Takes a field out, and gives the text of its settings. */
  String cut(List<String> owner, String name) {
    Span span = requireNonNull(find(keysOf(with(owner, name))));
    String settings = text.substring(span.start, span.end);
    remove(with(keysOf(owner), "props"), name);
    return settings;
  }

  /** Removes a member with one comma, and its line if that leaves nothing on it. */
  private void remove(List<String> object, String key) {
    Span span = find(with(object, key));
    if (span == null) {
      return;
    }
    int comma = commaAfter(span);
    String rest =
        comma < 0
            ? text.substring(span.end)
            : text.substring(span.end, comma) + text.substring(comma + 1);
    String before = text.substring(0, span.key);
    int line = before.lastIndexOf('\n') + 1;
    if (before.substring(line).trim().isEmpty() && rest.matches("(?s)[ \t\r]*\n.*")) {
      before = before.substring(0, line);
      rest = rest.substring(rest.indexOf('\n') + 1);
    }
    replace(
        0, text.length(), before + (before.endsWith("\n") ? rest : rest.replaceFirst("^ ", "")));
    Span last = requireNonNull(find(object)).lastMember;
    if (comma < 0 && last != null && commaAfter(last) >= 0) {
      int at = commaAfter(last);
      replace(at, at + (text.startsWith(", }", at) ? 2 : 1), "");
    }
  }

  private int commaAfter(Span member) {
    Matcher comma = TO_COMMA.matcher(text).region(member.end, text.length());
    return comma.lookingAt() ? comma.end() - 1 : -1;
  }

  /** Appends drafted fields to the record or, with names, to the struct that they lead to. */
  void append(List<String> owner, Map<String, Object> props) {
    List<String> lines =
        Arrays.asList(
            ContractLayout.write(Collections.singletonMap("props", props), true).split("\n", -1));
    appendLines(
        owner,
        lines.subList(2, lines.size() - 2).stream()
            .map(line -> line.substring(4))
            .collect(toList()));
  }

  /** As {@link #append}, for fields that are written already. */
  void appendLines(List<String> owner, List<String> lines) {
    Span span = object(keysOf(owner), "props");
    Span last = span.lastMember;
    String indent = last == null ? indentAt(span.key, "") + "  " : indentAt(last.key, "  ");
    String added = lines.stream().map(line -> lineEnd + indent + line).collect(joining());
    int end = span.end - 1;
    while (Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    boolean needsComma = last != null && commaAfter(last) < 0;
    replace(end, end, added + (span.end == span.start + 2 ? lineEnd + indentAt(span.key, "") : ""));
    if (last != null && needsComma) {
      replace(last.end, last.end, ",");
    }
  }

  /** The indent of the line of a place, with some more if something stands before it there. */
  private String indentAt(int place, String more) {
    String before = text.substring(text.lastIndexOf('\n', place) + 1, place);
    return before.trim().isEmpty() ? before : before.replaceFirst("(?s)\\S.*", more);
  }

  @Override
  public String toString() {
    return text;
  }
}
