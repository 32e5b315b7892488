package io.hivebase.linkage;

import java.util.List;

/** Mismatches whose text matches the regular expression {@code pattern}, and why they are safe. */
record Exemption(String pattern, String reason) {
  static List<Mismatch> removeExempt(List<Mismatch> mismatches, List<Exemption> exemptions) {
    return mismatches.stream()
        .filter(mismatch -> exemptions.stream().noneMatch(exemption -> exemption.covers(mismatch)))
        .toList();
  }

  private boolean covers(Mismatch mismatch) {
    return mismatch.toString().matches(pattern);
  }
}
