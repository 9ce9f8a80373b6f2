package dev.sameshape.profile.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.profile.Change;
import dev.sameshape.profile.Drift;
import dev.sameshape.profile.PathCounts;
import dev.sameshape.profile.Profile;
import dev.sameshape.profile.draft.Draft;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.profile.draft.Records;
import dev.sameshape.tree.DataException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A profile, or the drift between two, as one web page. All that comes from users travels as JSON
 * data, which the page's script shows only as text.
 */
public final class Page {
  /** Where page.html takes in another file. */
  private static final Pattern INCLUDE = Pattern.compile("/\\*(\\w+\\.(?:css|js))\\*/");

  private final Map<PathCounts, List<Change>> changes;
  private final Map<String, Object> data = new LinkedHashMap<>();
  private final List<Object> rows = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();

  private Page(@Nullable Profile before, Profile after, List<Change> changes) {
    this.changes = changes.stream().collect(groupingBy(Change::path));
    add(before == null ? null : before.root(), after.root());
    while (!pending.isEmpty()) {
      pending.pop().run();
    }
    data.put("rows", rows);
    addDrafts(Outline.of(after));
  }

  public static String of(Profile profile, String name) {
    return new Page(null, profile, emptyList()).summarize("after", profile, name).html();
  }

  public static String of(Drift drift, String nameBefore, String nameAfter) {
    return new Page(drift.before, drift.after, drift.changes())
        .summarize("before", drift.before, nameBefore)
        .summarize("after", drift.after, nameAfter)
        .html();
  }

  private Page summarize(String side, Profile profile, String name) {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("name", name);
    summary.put("format", profile.format().label());
    summary.put("documents", profile.documents());
    summary.put("malformed", profile.malformed());
    data.put(side, summary);
    return this;
  }

  private void addDrafts(Outline outline) {
    data.put("keyRules", outline.arrayKeys());
    try {
      data.put("contract", Draft.of(outline, new Records(null)).text(true));
    } catch (DataException undraftable) {
      // A day on which every document is malformed still has a drift to show.
      data.put("whyNoContract", String.valueOf(undraftable.getMessage()));
    }
  }

  /** Adds a path that one profile has, or both. */
  private void add(@Nullable PathCounts was, @Nullable PathCounts now) {
    PathCounts path = requireNonNull(now != null ? now : was);
    rows.add(PageRow.of(path, now == null, changes.getOrDefault(path, emptyList())));
    TreeMap<Bytes, Runnable> children = new TreeMap<>();
    for (PathCounts child : was == null ? Collections.<PathCounts>emptyList() : was.children()) {
      children.put(child.key(), () -> add(child, null));
    }
    for (PathCounts child : now == null ? Collections.<PathCounts>emptyList() : now.children()) {
      children.put(child.key(), () -> add(was == null ? null : was.counterpart(child), child));
    }
    children.descendingMap().values().forEach(pending::push);
  }

  @SuppressWarnings("JdkObsolete") // Java 8's Matcher appends only to a StringBuffer.
  private String html() {
    StringBuffer page = new StringBuffer();
    Matcher include = INCLUDE.matcher(resource("page.html"));
    while (include.find()) {
      include.appendReplacement(page, Matcher.quoteReplacement(resource(include.group(1))));
    }
    String json = JsonText.compact(data).toString();
    // Last, so that no key is taken for a slot; and with no <, so that none ends the element.
    return include.appendTail(page).toString().replace("/*data*/", json.replace("<", "\\u003c"));
  }

  private static String resource(String name) {
    try (Scanner text =
        new Scanner(requireNonNull(Page.class.getResourceAsStream(name)), UTF_8.name())) {
      return text.useDelimiter("\\A").next();
    }
  }
}
