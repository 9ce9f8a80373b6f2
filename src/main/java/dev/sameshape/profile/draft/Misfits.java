package dev.sameshape.profile.draft;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Rule;
import dev.sameshape.contract.Violation;
import dev.sameshape.profile.Forms;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What samples show, and a profile cannot, of the values that a contract's fields do not hold. */
public final class Misfits {
  /** Whether some samples are known only by their profile. */
  public boolean arePartial;

  /** The fields that had several values, and those with a value that violations do not quote. */
  final Set<String> repeated = new HashSet<>();

  final Set<String> unquoted = new HashSet<>();

  /** For each field, the numbers or times that did not convert. */
  final Map<String, Forms> forms = new HashMap<>();

  private final Map<String, Field> fields = new HashMap<>();

  public Misfits(Contract contract) {
    Field.withMembers(contract.fields()).forEach(field -> fields.put(field.fullName(), field));
  }

  public boolean hasRepeats() {
    return !repeated.isEmpty();
  }

  public void add(Violation violation) {
    Field field = fields.get(violation.field());
    String value = violation.value();
    if (field != null && violation.rule() == Rule.REPEATED) {
      repeated.add(field.fullName());
    } else if (field != null && violation.rule() == Rule.TYPE && value == null) {
      unquoted.add(field.fullName());
    } else if (field != null && violation.rule() == Rule.TYPE && value != null) {
      Bytes text = Bytes.of(value).trimmed();
      Forms one = new Forms();
      BigDecimal number = field.conversion.number(text);
      if (number != null || (field.type().isTime() && text.length() > 0)) {
        one.add(number == null ? text : Bytes.of(number.stripTrailingZeros().toPlainString()));
      }
      // A value that no wider type holds must not hide those that one does.
      if (!one.widening(field.type()).equals(field.type())) {
        forms.computeIfAbsent(field.fullName(), name -> new Forms()).addAll(one);
      }
    }
  }
}
