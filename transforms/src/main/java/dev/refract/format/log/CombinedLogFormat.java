package dev.refract.format.log;

import dev.refract.format.FormatOptions;

/** A web server's access log in the Combined log format, which adds the referer and the agent. */
public final class CombinedLogFormat extends LogFormat {
  public CombinedLogFormat() {
    super("combined-log");
  }

  @Override
  public boolean recognizes(byte[] head) {
    return Preset.matchesFirstLine(AccessLog.COMBINED, head);
  }

  @Override
  Grammar grammar(FormatOptions options) {
    return new AccessLog(AccessLog.COMBINED, " \"referer\" \"agent\"", options);
  }
}
