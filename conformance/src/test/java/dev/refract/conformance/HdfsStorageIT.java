package dev.refract.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refract.files.storage.StorageContract;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HdfsStorageIT extends StorageContract {
  private final String root = Hdfs.uri() + "/contract/" + UUID.randomUUID() + "/";

  @Override
  protected String root() {
    return root;
  }

  @Override
  protected void makeDirectory(String path) throws IOException {
    Hdfs.files().mkdirs(new org.apache.hadoop.fs.Path(path));
  }

  @Test
  void aClosedFileIsOnDisk() throws IOException {
    long before = Hdfs.syncs();
    write("a", "text");
    assertThat(Hdfs.syncs()).isGreaterThan(before);
  }
}
