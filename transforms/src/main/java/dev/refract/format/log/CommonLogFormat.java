package dev.refract.format.log;

import dev.refract.format.FormatOptions;

/** A web server's access log in the Common log format. */
public final class CommonLogFormat extends LogFormat {
  public CommonLogFormat() {
    super("common-log");
  }

  @Override
  public boolean recognizes(byte[] head) {
    return Preset.matchesFirstLine(AccessLog.COMMON, head);
  }

  @Override
  Grammar grammar(FormatOptions options) {
    return new AccessLog(AccessLog.COMMON, "", options);
  }
}
