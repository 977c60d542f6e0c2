package wholoaded.resolver;

import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.checksum.ChecksumPolicy;
import org.eclipse.aether.spi.connector.checksum.ChecksumPolicyProvider;
import org.eclipse.aether.transfer.ChecksumFailureException;
import org.eclipse.aether.transfer.TransferResource;

/** A file must match its checksum, if it has one. None of Maven's three policies says that. */
final class Checksums implements ChecksumPolicyProvider, ChecksumPolicy {
  /** A list of versions changes, so a mirror's copy and its checksum often differ. */
  @Override
  public ChecksumPolicy newChecksumPolicy(
      RepositorySystemSession session, RemoteRepository from, TransferResource file, String name) {
    return file.getResourceName().endsWith("maven-metadata.xml") ? null : this;
  }

  @Override
  public String getEffectiveChecksumPolicy(
      RepositorySystemSession session, String one, String other) {
    return one;
  }

  @Override
  public boolean onChecksumMatch(String algorithm, ChecksumKind kind) {
    return true;
  }

  @Override
  public void onChecksumMismatch(String algorithm, ChecksumKind kind, ChecksumFailureException e)
      throws ChecksumFailureException {
    throw e;
  }

  @Override
  public void onChecksumError(String algorithm, ChecksumKind kind, ChecksumFailureException e)
      throws ChecksumFailureException {
    if (!Transfers.reason(e).matches("403|404|410")) {
      throw e;
    }
  }

  @Override
  public void onNoMoreChecksums() {}

  @Override
  public void onTransferRetry() {}

  @Override
  public boolean onTransferChecksumFailure(ChecksumFailureException e) {
    return false;
  }
}
