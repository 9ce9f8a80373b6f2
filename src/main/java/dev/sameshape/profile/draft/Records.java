package dev.sameshape.profile.draft;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Layout;
import dev.sameshape.path.Path;
import dev.sameshape.path.PathList;
import dev.sameshape.path.Step;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a draft's records are: one path, several, or none for the document itself. */
public final class Records {
  private final List<Path> paths = new ArrayList<>();

  /**
   * @param textOrList comma-separated paths, or a list of them; null for none
   * @throws CallException if a path is invalid
   */
  public Records(@Nullable Object textOrList) {
    for (String entry : PathList.entries(textOrList)) {
      paths.add(Layout.recordsPath(entry));
    }
  }

  static Records of(List<Path> paths) {
    Records records = new Records(null);
    records.paths.addAll(paths);
    return records;
  }

  /** The paths, or else the one to the document. */
  List<Path> orDocument() {
    return paths.isEmpty() ? singletonList(Path.parse("$")) : paths;
  }

  /** The keys along the first path, or a stand-in if it names none; empty if there is no path. */
  List<String> keys() {
    List<String> keys =
        paths.stream()
            .limit(1)
            .flatMap(path -> path.steps().stream())
            .filter(Step::isName)
            .map(step -> step.name().text())
            .collect(toList());
    return keys.isEmpty() && !paths.isEmpty() ? singletonList("records") : keys;
  }

  /** The paths, with {@code [*]} on each step that a schema lets a valid document leave out. */
  List<String> texts(Outline outline) {
    List<String> texts = new ArrayList<>();
    for (Path path : paths) {
      StringBuilder marked = new StringBuilder("$");
      boolean changed = false;
      List<Member> reached = singletonList(outline.document);
      List<Step> steps = path.steps();
      for (int i = 0; i < steps.size(); i++) {
        Step step = steps.get(i);
        marked.append(step);
        List<Member> next = step.picks() ? reached : follow(step, reached, outline);
        // After a wildcard, the mark would let an error page pass as well.
        boolean mayMark = i > 0 && step.isName() && !steps.get(i - 1).isWildcard();
        boolean isMarked = i + 1 < steps.size() && steps.get(i + 1).isEach();
        if (mayMark && !isMarked && needsMark(reached, next, i == 1)) {
          marked.append("[*]");
          changed = true;
        }
        reached = next;
      }
      String text = path.toString();
      texts.add(
          !changed
              ? text
              : text.startsWith("$")
                  ? marked.toString()
                  : marked.toString().replaceFirst("^\\$\\.?", ""));
    }
    return texts;
  }

  /** A parent that has nothing else says by being empty that there are no records. */
  private static boolean needsMark(List<Member> parents, List<Member> found, boolean underRoot) {
    return found.stream().anyMatch(member -> member.isOptional)
        && (underRoot
            || parents.stream()
                .filter(parent -> !Collections.disjoint(parent.children, found))
                .anyMatch(
                    parent ->
                        parent.isOpen
                            || parent.children.stream()
                                .anyMatch(
                                    child ->
                                        !found.contains(child)
                                            && !Conventions.isAttribute(
                                                String.valueOf(child.key)))));
  }

  /** The distinct names that the paths start with. */
  public List<String> firstKeys() {
    return paths.stream()
        .flatMap(path -> path.steps().stream().limit(1))
        .flatMap(step -> step.names().stream().map(Key::text))
        .distinct()
        .collect(toList());
  }

  /** The members that the paths reach. One path may reach none, as under an empty wrapper. */
  List<Member> find(Outline outline) {
    List<Member> found = new ArrayList<>();
    if (paths.isEmpty()) {
      found.add(outline.document);
    }
    List<String> misses = new ArrayList<>();
    for (Path path : paths) {
      List<Member> reached = singletonList(outline.document);
      for (Step step : path.steps()) {
        List<Member> next = step.picks() ? reached : follow(step, reached, outline);
        if (next.isEmpty() && !reached.isEmpty()) {
          misses.add("'" + path + "' finds nothing at " + step + hint(step, reached));
        }
        reached = next;
      }
      found.addAll(reached);
    }
    if (found.isEmpty()) {
      throw new CallException("the records path " + String.join("; and ", misses));
    }
    return found;
  }

  static List<Member> follow(Step step, List<Member> from, Outline outline) {
    List<String> names = new ArrayList<>();
    for (Key name : step.names()) {
      names.add(name.text());
      names.add(outline.withoutPrefix(name.text()));
    }
    List<Member> reached = new ArrayList<>();
    for (Member parent : from) {
      boolean isNamed = parent.children.stream().anyMatch(child -> names.contains(child.key));
      for (Member child : parent.children) {
        if (names.isEmpty()
            || (child.key == null ? !isNamed && !child.isItem : names.contains(child.key))) {
          reached.add(child);
        } else if (child.isItem || (child.isValue() && child.hasEmbedded())) {
          reached.addAll(follow(step, singletonList(child), outline));
        }
      }
      if (names.contains(Conventions.VALUE) && parent.hasScalars()) {
        reached.add(parent);
      }
    }
    return reached;
  }

  private static String hint(Step step, List<Member> parents) {
    List<String> keys =
        parents.stream()
            .flatMap(parent -> parent.children.stream())
            .map(child -> child.key)
            .filter(Objects::nonNull)
            .map(DataException::excerpt)
            .distinct()
            .collect(toList());
    return keys.isEmpty() ? ", where there are no keys" : Spelling.hint(step.name().text(), keys);
  }
}
