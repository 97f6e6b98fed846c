package dev.refract.format.log;

import dev.refract.format.FormatOptions;

/** The access log of nginx's packages: the Combined log format, then the forwarded addresses. */
public final class NginxLogFormat extends LogFormat {
  /**
   * Other logs add a quoted column too, so only one that looks like addresses is taken for this.
   */
  private static final String ADDRESSES =
      "\"(?:-|(?:unknown|(?:\\d+\\.){3}\\d|\\[?[\\da-fA-F]*:[\\da-fA-F]*:)[^\"]*)\"";

  public NginxLogFormat() {
    super("nginx-log");
  }

  @Override
  public boolean recognizes(byte[] head) {
    return Preset.matchesFirstLine(AccessLog.COMBINED + ADDRESSES, head);
  }

  @Override
  Grammar grammar(FormatOptions options) {
    return new AccessLog(AccessLog.NGINX, " \"referer\" \"agent\" \"forwarded_for\"", options);
  }
}
