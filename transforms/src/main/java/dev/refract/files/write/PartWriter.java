package dev.refract.files.write;

import dev.refract.format.DataFormatter;
import dev.refract.format.Fragment;
import dev.refract.format.FragmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes encoded records to a temporary file that no other attempt shares. */
public final class PartWriter implements Closeable {
  private final Target target;

  private final DataFormatter formatter;
  private final boolean whole;
  private final double cutRatio;
  private final String path;
  private final PartStream out;
  private final List<Fragment> fragments = new ArrayList<>();
  private @Nullable FragmentWriter fragment;
  private long fragmentStart;
  private long inFragment;
  private long beforeFragment;

  /** Opens one of {@code count} parts of a run. */
  public PartWriter(Target target, DataFormatter formatter, int count) throws IOException {
    this.target = target;

    this.formatter = formatter;
    whole = target.takesWholeParts(count);
    // Parts too few to fill the shards evenly are cut finer, in pieces that grow with the part.
    cutRatio =
        target.shards() > 1 && count < 2L * target.shards() ? count / (8.0 * target.shards()) : 0;
    path = target.staging().newPath("part");
    out = new PartStream(target.staging().create(path), target.compression());
    if (whole) {
      out.write(formatter.header());
    }
  }

  public void append(byte[] record, int offset, int length) {
    try {
      if (fragment == null) {
        fragmentStart = out.position();
        fragment = formatter.openFragment(out);
      }
      fragment.append(record, offset, length);
      inFragment++;
    } catch (IOException e) {
      throw target.staging().cannotWrite(e);
    }
  }

  /** Says that a shard may end here. */
  public void allowCut() {
    if (cutRatio > 0 && inFragment >= beforeFragment * cutRatio) {
      try {
        endFragment();
      } catch (IOException e) {
        throw target.staging().cannotWrite(e);
      }
    }
  }

  private void endFragment() throws IOException {
    if (fragment == null) {
      return;
    }
    byte[] index = fragment.finish();
    if (!whole) {
      out.endMember();
    }
    fragments.add(new Fragment(fragmentStart, out.position() - fragmentStart, inFragment, index));
    fragment = null;
    beforeFragment += inFragment;
    inFragment = 0;
  }

  public Part finish() throws IOException {
    endFragment();
    if (whole) {
      out.write(formatter.footer(fragments));
    }
    return new Part(path, out.finish(), whole, fragments);
  }

  /** Finishes a part whose place among all of the run's, from 0, is known already. */
  public Part finishAs(int index) throws IOException {
    Part part = finish();
    EarlyJoin.offer(target, formatter, index, part);
    return part;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
