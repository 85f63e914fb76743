import Glibc
import Support

/// The file of one song, which can be played at any moment. It never takes the place of another.
final class RecordingFile {
    /// How much sound is gathered for one write, and so the most that a crash loses.
    private static let secondsPerWrite: Double = 1
    /// For chunks that claim to last next to no time.
    private static let chunksPerWrite: Int = 256
    /// MP3 and M4A count bytes and samples in 32 bits.
    private static let mostBytes: Int = 2_000_000_000
    private static let mostSamples: Int = 2_000_000_000

    let format: SoundFormat
    private(set) var tags: RecordingTags
    private let folder: Path
    private var container: any SoundContainer
    /// Nil until there is sound in it.
    private var file: (path: Path, descriptor: Descriptor)?
    private var size: Int = 0
    private var samples: Int = 0
    private var unwritten: [SoundChunk] = []
    private var unwrittenSeconds: Double = 0

    init(for chunk: SoundChunk, tags: RecordingTags, in folder: Path) {
        format = chunk.format
        container = chunk.container
        self.tags = tags
        self.folder = folder
    }

    var entry: RecordedFile? { file.map { RecordedFile(path: $0.path, isCutShort: tags.isCutShort) } }
    var isFull: Bool { size > Self.mostBytes || samples > Self.mostSamples }

    func add(_ chunk: SoundChunk) throws(Failure) {
        unwritten.append(chunk)
        unwrittenSeconds += chunk.seconds
        samples += chunk.samples
        if unwrittenSeconds >= Self.secondsPerWrite || unwritten.count >= Self.chunksPerWrite { try flush() }
    }

    /// After a failure the file is as it was before, without this sound.
    func flush() throws(Failure) {
        guard let chunks = unwritten.nonEmpty else { return }
        unwritten = []
        unwrittenSeconds = 0
        let body: [UInt8] = container.body(of: chunks)
        let head: [UInt8] = file == nil ? container.head(with: tags) : []
        if file == nil { file = try claimName(for: tags) }
        try write(head + body, at: size)
        size += head.count + body.count
        container.note(chunks, writtenAt: size - body.count..<size)
        try write(container.head(with: tags), at: 0)
    }

    func close(isWhole: Bool) throws(Failure) {
        try flush()
        guard let (path, descriptor) = file else { return }
        var final: RecordingTags = tags
        final.isWhole = isWhole
        for patch in container.closing(with: final, size: size) {
            try write(patch.bytes, at: patch.offset)
            size = max(size, patch.offset + patch.bytes.count)
        }
        try descriptor.synchronize()
        let losesMark: Bool = tags.isCutShort && !final.isCutShort
        tags = final
        // The user may have moved it already. It is renamed while open, so a watched folder sees only its last name.
        guard losesMark, path.exists else { return }
        let claimed: Path = try claimName(for: final).path
        do { try path.move(to: claimed) } catch {
            try? claimed.remove()
            throw error
        }
        file = (claimed, descriptor)
    }

    /// Makes an empty file under a name that nothing has, not even a link.
    private func claimName(for tags: RecordingTags) throws(Failure) -> (path: Path, descriptor: Descriptor) {
        var attempt: Int = 1
        while true {
            let path: Path = folder.appending(tags.fileName(extension: container.fileExtension, attempt: attempt))
            let number: Int32 = path.withCString { open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666) }
            if number >= 0 { return (path, Descriptor(owning: number, name: path.description)) }
            guard errno == EEXIST else { throw Failure("write \(path)", errno: errno) }
            attempt += 1
        }
    }

    private func write(_ bytes: [UInt8], at offset: Int) throws(Failure) {
        guard let (path, descriptor) = file else { return }
        lseek(descriptor.number, offset, SEEK_SET)
        do { try descriptor.write(bytes) } catch {
            if size > 0 {
                _ = ftruncate(descriptor.number, size)
            } else {
                try? path.remove()
                file = nil
            }
            throw Failure(error)
        }
    }
}
