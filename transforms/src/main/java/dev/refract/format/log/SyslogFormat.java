package dev.refract.format.log;

import dev.refract.format.FormatOptions;
import dev.refract.format.Input;
import dev.refract.format.Option;
import java.io.IOException;
import java.util.List;

/** Syslog messages, as RFC 3164 and RFC 5424 define them and as daemons write them to files. */
public final class SyslogFormat extends LogFormat {
  public SyslogFormat() {
    super("syslog");
  }

  @Override
  public List<Option<?>> readOptions(FormatOptions given) {
    return LogOptions.with(LogOptions.YEAR);
  }

  @Override
  public boolean recognizes(byte[] head) {
    return Preset.matchesFirstLine(Syslog.UNMISTAKABLE, head);
  }

  @Override
  public List<Long> splitOffsets(Input input, long size, FormatOptions options) throws IOException {
    // Once the year can change, a record's year depends on all the records before it.
    return options.get(LogOptions.YEAR).isPresent() && Years.mayChange(input, options)
        ? List.of(0L)
        : super.splitOffsets(input, size, options);
  }

  @Override
  Grammar grammar(FormatOptions options) {
    return new Syslog(options);
  }
}
