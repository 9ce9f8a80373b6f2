package dev.sameshape.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.function.AggregateFunction.Accumulator;
import dev.sameshape.profile.Profiles;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static final long BUDGET = 200_000;

  private static Accumulator profile() {
    return Profiles.accumulator("xml_profile");
  }

  @Test
  void growingGroupsStayNearTheBudgetAndGiveTheSameProfiles() {
    Groups stage = new Groups(GroupsTest::profile, BUDGET);
    List<Groups.Group> groups = Stream.generate(() -> stage.new Group()).limit(40).toList();
    List<Accumulator> unpacked = Stream.generate(GroupsTest::profile).limit(40).toList();
    Random random = new Random(3);
    for (int row = 0; row < 8_000; row++) {
      int group = random.nextInt(groups.size());
      Bytes document =
          Bytes.of("<r><%s><%s>%s</%2$s></%1$s></r>".formatted(word(random), word(random), row));
      groups.get(group).add(document);
      unpacked.get(group).add(document);
    }

    assertThat(unpacked.stream().mapToLong(Accumulator::estimatedBytes).sum())
        .isGreaterThan(8 * BUDGET);
    assertThat(groups.stream().mapToLong(Groups.Group::estimate).sum()).isLessThan(2 * BUDGET);
    for (int i = 0; i < groups.size(); i++) {
      assertThat(groups.get(i).whole().result()).isEqualTo(unpacked.get(i).result());
    }
  }

  private static String word(Random random) {
    return "key" + (char) ('a' + random.nextInt(20));
  }

  @Test
  void resetForgetsWhatWasPacked() {
    Groups stage = new Groups(GroupsTest::profile, 0);
    Groups.Group packed = stage.new Group();
    packed.add(Bytes.of("<a/>"));
    stage.new Group().add(Bytes.of("<b/>"));
    packed.reset();

    assertThat(packed.whole().result()).isEqualTo(profile().result());
  }
}
