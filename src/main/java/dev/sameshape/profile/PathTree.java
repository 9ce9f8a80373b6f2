package dev.sameshape.profile;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Grows, merges and folds a profile's paths within bounded memory.
 *
 * <p>An object folds when its keys, over all documents, are more than {@link #MOST_KEYS}, which no
 * order changes. But ids with many paths below each can pass {@link #MOST_PATHS} first, in some
 * orders only. So at that limit the widest object folds <em>early</em> and keeps just its keys. If
 * they become too many, the result is what it would have been; if not, {@link #checkLimit} fails.
 */
final class PathTree {
  static final int MOST_KEYS = 5_000;
  static final int MOST_PATHS = 200_000;

  private static final long MOST_BYTES = 128 << 20;
  private static final int PATH_BYTES = 340;
  private static final int KEY_BYTES = 90;

  final PathCounts root = new PathCounts(null, null);

  /** Pairs of a path and one to merge into it. Last in, first out, so no target is folded away. */
  private final Deque<PathCounts> merging = new ArrayDeque<>(0);

  private int size;
  private int earlyFolds;
  private long keyBytes;

  long estimatedBytes() {
    return (size + 1L) * PATH_BYTES + keyBytes;
  }

  /** The path of a member, new if need be. The key is not kept. */
  PathCounts member(PathCounts parent, Bytes key) {
    PathCounts member = parent.members.get(key);
    if (member != null) {
      return member;
    }
    if (parent.members.size() == MOST_KEYS) {
      fold(parent);
    }
    if (parent.star != null) {
      noteFoldedKey(parent, key);
      return parent.star;
    }
    member = new PathCounts(parent, Bytes.of(key.toArray()));
    size++;
    keyBytes += key.length();
    adopt(parent, member);
    return member;
  }

  /** As {@link #member}, for a key from a document, which may be private. */
  PathCounts memberOrPrivate(PathCounts parent, Bytes key) {
    PathCounts member = parent.members.get(key);
    if (member != null) {
      return member;
    }
    boolean needsNoKey = parent.star != null && parent.earlyKeys == null;
    return needsNoKey || !PrivateKeys.isOne(key) ? member(parent, key) : privateMember(parent, key);
  }

  private PathCounts privateMember(PathCounts parent, Bytes key) {
    parent.foldsUnderscore |= Conventions.hasPrefix(key);
    return member(parent, PrivateKeys.STAND_IN);
  }

  /** Folds the private keys that a profile of an earlier version has in an object. */
  void foldPrivate(PathCounts object) {
    for (PathCounts member : new ArrayList<>(object.members.values())) {
      if (PrivateKeys.isOne(member.key)) {
        object.members.remove(member.key);
        object.firstSeen = null;
        merge(privateMember(object, member.key), member);
        finishMerging();
      }
    }
  }

  private static void adopt(PathCounts parent, PathCounts member) {
    if (parent.members.isEmpty()) {
      parent.members = new HashMap<>(4);
    }
    parent.members.put(member.key, member);
    member.parent = parent;
    member.nextSeen = null;
  }

  /** Folds an object's members for good, and gives the {@code *}. */
  PathCounts fold(PathCounts object) {
    PathCounts star = startFold(object, false);
    finishMerging();
    return star;
  }

  /** Folds an object's members until its keys say whether they had to be. */
  PathCounts foldEarly(PathCounts object) {
    PathCounts star = startFold(object, true);
    finishMerging();
    return star;
  }

  private PathCounts startFold(PathCounts object, boolean early) {
    if (object.star != null) {
      if (!early) {
        dropEarlyKeys(object);
      }
      return object.star;
    }
    PathCounts star = new PathCounts(object, null);
    size++;
    object.star = star;
    if (early) {
      object.earlyKeys = new HashSet<>();
      earlyFolds++;
    }
    foldInto(object, star, object.members.values());
    object.members = Collections.emptyMap();
    object.firstSeen = null;
    return star;
  }

  private void foldInto(PathCounts object, PathCounts star, Collection<PathCounts> members) {
    for (PathCounts member : members) {
      noteFoldedKey(object, member.key);
      merge(star, member);
    }
  }

  void noteFoldedKey(PathCounts object, Bytes key) {
    object.foldsUnderscore |= Conventions.hasPrefix(key);
    Set<Bytes> keys = object.earlyKeys;
    if (keys != null && keys.add(Bytes.of(key.toArray()))) {
      keyBytes += KEY_BYTES + key.length();
      if (keys.size() > MOST_KEYS) {
        dropEarlyKeys(object);
      }
    }
  }

  private void dropEarlyKeys(PathCounts object) {
    if (object.earlyKeys != null) {
      object.earlyKeys.forEach(key -> keyBytes -= KEY_BYTES + key.length());
      object.earlyKeys = null;
      earlyFolds--;
    }
  }

  /** Takes in another tree's paths, which it no longer owns. */
  void absorb(PathTree other) {
    size += other.size + 1;
    earlyFolds += other.earlyFolds;
    keyBytes += other.keyBytes;
    merge(root, other.root);
    finishMerging();
    makeRoom(root);
  }

  private void merge(PathCounts target, PathCounts source) {
    merging.push(source);
    merging.push(target);
  }

  private void finishMerging() {
    while (!merging.isEmpty()) {
      PathCounts target = merging.pop();
      PathCounts source = merging.pop();
      size--;
      keyBytes -= source.key.length();
      target.addCounts(source);
      mergeMembers(target, source);
    }
  }

  private void mergeMembers(PathCounts target, PathCounts source) {
    if (source.star != null) {
      Set<Bytes> keys = source.earlyKeys;
      merge(startFold(target, keys != null), source.star);
      if (keys != null) {
        keys.forEach(key -> noteFoldedKey(target, key));
        dropEarlyKeys(source);
      }
      return;
    }
    Collection<PathCounts> members = source.members.values();
    if (target.star == null && areTooMany(target.members, source.members)) {
      startFold(target, false);
    }
    if (target.star != null) {
      foldInto(target, target.star, members);
      return;
    }
    for (PathCounts member : members) {
      PathCounts own = target.members.get(member.key);
      if (own == null) {
        adopt(target, member);
      } else {
        merge(own, member);
      }
    }
  }

  private static boolean areTooMany(Map<Bytes, ?> own, Map<Bytes, ?> more) {
    return own.size() + more.size() > MOST_KEYS
        && own.size() + more.keySet().stream().filter(key -> !own.containsKey(key)).count()
            > MOST_KEYS;
  }

  /** Keeps to the limits after paths were added, and gives the path that now stands for one. */
  PathCounts makeRoom(PathCounts current) {
    if (size <= MOST_PATHS && estimatedBytes() <= MOST_BYTES) {
      return current;
    }
    @Nullable Bytes[] keys = new Bytes[current.depth];
    for (PathCounts at = current; at.parent != null; at = at.parent) {
      keys[at.depth - 1] = at.isWholeFold() ? null : at.key;
    }
    while (size > MOST_PATHS) {
      foldEarly(likeliestIds());
    }
    if (estimatedBytes() > MOST_BYTES) {
      throw overLimit(earlyFolds > 0 ? pathLimit() : "128 MiB of keys");
    }
    PathCounts found = root;
    for (Bytes key : keys) {
      found = key == null ? requireNonNull(found.star) : member(found, key);
    }
    return found;
  }

  /** The object that looks most like a map of ids: many keys, and many paths below. */
  private PathCounts likeliestIds() {
    List<PathCounts> all = root.preorder();
    int[] below = new int[Limits.JSON_DEPTH + 2];
    PathCounts likeliest = root;
    long best = 0;
    for (int i = all.size() - 1; i >= 0; i--) {
      PathCounts path = all.get(i);
      long keys = path.members.size();
      long score = keys * (keys - 1) * below[path.depth + 1];
      if (score > best) {
        best = score;
        likeliest = path;
      }
      below[path.depth] += below[path.depth + 1] + 1;
      below[path.depth + 1] = 0;
    }
    return likeliest;
  }

  /**
   * Folds each object whose keys are data. Unlike their number, that can be told only once all
   * documents are in, and then from the outside in: a fold unites the objects below it.
   *
   * @param isTable whether the top keys are a header's names, among which years are usual
   */
  void foldData(boolean isTable) {
    Deque<PathCounts> pending = new ArrayDeque<>(Collections.singleton(root));
    while (!pending.isEmpty()) {
      PathCounts object = pending.pop();
      foldPrivate(object);
      Set<Bytes> keys = object.earlyKeys != null ? object.earlyKeys : object.members.keySet();
      boolean hasNames = (isTable && object.depth == 0) || object.hasNumberedItems();
      if (!hasNames
          && (DataKeys.byForm(keys) || DataKeys.byRarity(object) || DataKeys.byCompany(object))) {
        fold(object);
      }
      object.children().forEach(pending::push);
    }
  }

  void checkLimit() {
    if (earlyFolds > 0) {
      throw overLimit(pathLimit());
    }
  }

  private static String pathLimit() {
    return String.format(Locale.ROOT, "%,d paths", MOST_PATHS);
  }

  private DataException overLimit(String limit) {
    PathCounts widest = root;
    for (PathCounts path : root.preorder()) {
      widest = path.width() > widest.width() ? path : widest;
    }
    return new DataException(
        String.format(
            Locale.ROOT,
            "the profile is over the limit of %s; the widest path is %s, with %,d keys. Profile"
                + " each kind of document apart, or leave that member out",
            limit,
            widest.path(DataException::excerpt),
            widest.width()));
  }
}
