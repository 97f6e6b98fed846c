package dev.refract.hdfs;

import dev.refract.files.storage.Access;
import dev.refract.files.storage.Storage;
import dev.refract.schemas.ConfigurationException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * HDFS by way of {@link FileContext}, whose rename replaces a file in one step. Beam's deletes the
 * target first, and its listings know no empty directories.
 */
final class HdfsStorage implements Storage {
  private record Place(FileContext files, Path path) {}

  private final Configuration configuration = HdfsSettings.configuration();
  private final Map<URI, FileContext> clients = new HashMap<>();

  HdfsStorage() {
    // Kerberos goes by this, unless an engine has logged in already.
    if (!UserGroupInformation.isInitialized()) {
      UserGroupInformation.setConfiguration(configuration);
    }
  }

  private synchronized Place locate(String name) throws IOException {
    try {
      URI given = new Path(name).toUri();
      URI usual = FileSystem.getDefaultUri(configuration);
      String authority = given.getAuthority();
      boolean isHadoops = HdfsProvider.SCHEMES.contains(given.getScheme());
      if (authority == null && given.getScheme().equals(usual.getScheme())) {
        authority = usual.getAuthority();
      } else if (authority == null && isHadoops) {
        throw new ConfigurationException(
            name
                + " names no name node, and none is configured"
                + "\n  Try: hdfs://HOST:PORT/..., or set HADOOP_CONF_DIR or --hdfsConfiguration.");
      }
      URI root = new Path(given.getScheme(), authority, "/").toUri();
      FileContext files = clients.get(root);
      if (files == null) {
        files =
            isHadoops
                ? FileContext.getFileContext(root, configuration)
                : Connector.open(root, configuration);
        clients.put(root, files);
      }
      return new Place(files, new Path(given.getScheme(), authority, given.getPath()));
    } catch (IllegalArgumentException e) {
      throw new ConfigurationException("cannot use " + name + ": " + e.getMessage(), e);
    }
  }

  @Override
  public String resolve(String path) throws IOException {
    return locate(path).path().toString();
  }

  @Override
  public Optional<Entry> stat(String path) throws IOException {
    Place place = locate(path);
    try {
      return Optional.of(entry(place.path(), place.files().getFileStatus(place.path())));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<Entry> list(String directory, String prefix) throws IOException {
    Place place = locate(directory);
    if (stat(directory).filter(Entry::isDirectory).isEmpty()) {
      return List.of();
    }
    try {
      // Spelt from the directory, since the name node may spell its own address another way.
      return Stream.of(place.files().util().listStatus(place.path()))
          .map(child -> entry(new Path(place.path(), child.getPath().getName()), child))
          .filter(child -> child.name().startsWith(prefix))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private static Entry entry(Path path, FileStatus status) {
    return new Entry(
        path.toString(),
        status.isDirectory() ? Kind.DIRECTORY : Kind.FILE,
        status.getLen(),
        status.getModificationTime(),
        status instanceof HdfsFileStatus hdfs ? Long.toString(hdfs.getFileId()) : "");
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    Place place = locate(path);
    long size = place.files().getFileStatus(place.path()).getLen();
    return new HdfsChannel(place.files().open(place.path()), size);
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    // HDFS cannot force a closed file to disk, so each block is forced as it ends.
    return Channels.newChannel(
        create(path, EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE, CreateFlag.SYNC_BLOCK)));
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) throws IOException {
    try (OutputStream out = create(path, EnumSet.of(CreateFlag.CREATE))) {
      out.write(content);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  private OutputStream create(String path, EnumSet<CreateFlag> flags) throws IOException {
    Place place = locate(path);
    return place.files().create(place.path(), flags, Options.CreateOpts.createParent());
  }

  @Override
  public void createPrivateDirectory(String path) throws IOException {
    if (stat(path).isEmpty()) {
      Place place = withParents(path);
      place.files().mkdir(place.path(), new FsPermission((short) 0700), true);
    }
  }

  private Place withParents(String path) throws IOException {
    Place place = locate(path);
    if (!place.files().util().exists(place.path().getParent())) {
      place.files().mkdir(place.path().getParent(), FsPermission.getDirDefault(), true);
    }
    return place;
  }

  @Override
  public Optional<Access> access(String path) throws IOException {
    Place place = locate(path);
    try {
      FileStatus file = place.files().getFileStatus(place.path());
      return Optional.of(
          new Access(file.getPermission().toShort() & 0777, file.getOwner(), file.getGroup()));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  @Override
  public void setAccess(String path, Access access) throws IOException {
    Place place = locate(path);
    int mode = chown(place, null, access.group()) ? access.mode() : access.modeForAnotherGroup();
    place.files().setPermission(place.path(), new FsPermission((short) mode));
    chown(place, access.owner(), null);
  }

  /** Only the superuser may change an owner. Other users may choose among their own groups. */
  private static boolean chown(Place place, @Nullable String owner, @Nullable String group)
      throws IOException {
    try {
      place.files().setOwner(place.path(), owner, group);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    Place source = locate(from);
    source.files().rename(source.path(), withParents(to).path(), Options.Rename.OVERWRITE);
  }

  @Override
  public void delete(String path) throws IOException {
    Place place = locate(path);
    place.files().delete(place.path(), true);
  }

  @Override
  public void deleteIfEmpty(String directory) throws IOException {
    Place place = locate(directory);
    try {
      place.files().delete(place.path(), false);
    } catch (PathIsNotEmptyDirectoryException e) {
      // Then it stays.
    } catch (IOException e) {
      // Some connectors say the same with a plain IOException.
      if (list(directory, "").isEmpty()) {
        throw e;
      }
    }
  }
}
