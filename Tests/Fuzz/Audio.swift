import Formats
import Glibc
import Model
import Support

@testable import Documents

/// Only Shelf's own walk through the containers. A fault of TagLib's costs one worker.
func fuzzAudio(_ bytes: [UInt8]) {
    guard (try? Descriptor(scratchFile, flags: O_WRONLY | O_TRUNC).write(bytes)) != nil,
        let file = try? AudioFile(scratchFile, size: bytes.count)
    else { fatalError("The audio could not be written.") }
    _ = file.beginsWithFrame
    if let container = file.container { _ = file.fingerprint(as: container, firstFrame: nil) }
}

func fuzzTrackList(_ bytes: [UInt8]) {
    guard let list = (try? TrackListReader.read(bytes, at: Path("/lists/mix.m3u"), encoding: nil))?.list else { return }
    precondition(!list.name.isEmpty && list.entries.allSatisfy(\.path.isAbsolute), "A playlist is incomplete.")
    requirePrintable(list.name)
    for entry in list.entries { _ = TrackName(of: entry.path) }
}
