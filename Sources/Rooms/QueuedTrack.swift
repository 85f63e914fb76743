import Listening
import Support

/// Something for a DJ to play.
package struct QueuedTrack: Equatable, Sendable {
    /// Given by the queue.
    package var id: Int = 0
    package let source: PlayableSource
    /// Set for one of the DJ's own files.
    let file: TrackFile?

    /// A file is measured and hashed here, so that the room's thread never has to.
    package init(_ source: PlayableSource) throws {
        self.source = source
        guard source.kind == .file, let path = source.addresses.first.map({ Path($0) }) else {
            file = nil
            return
        }
        let size = try path.requireStatus().size
        try Wire.trackLimit.check(size, reading: path.description)
        guard size > 0 else {
            throw Failure(.invalid, "queue \(path)", because: "it is empty", remedy: "Name an audio file.")
        }
        file = TrackFile(hash: try Digest.of(file: path), size: size)
    }

    package init?(json: JSON) {
        guard let source = PlayableSource(json: json["programme"]) else { return nil }
        id = json["id"].int ?? 0
        self.source = source
        file = TrackFile(json: json["file"])
    }

    var json: JSON { ["id": JSON(id), "programme": source.json, "file": file?.json ?? .null] }
}
