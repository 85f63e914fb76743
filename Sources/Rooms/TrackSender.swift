import Glibc
import Support

/// Sends the DJ's files through the broker in parts. None is retained: a listener asks for what it lacks.
struct TrackSender {
    private var transfers: [(file: TrackFile, source: Descriptor, next: Int)] = []

    var isSending: Bool { !transfers.isEmpty }

    /// Whoever misses parts of a transfer that is under way asks again after it.
    mutating func offer(_ track: QueuedTrack, from chunk: Int, isUrgent: Bool) {
        guard let file = track.file, chunk < file.chunkCount, !transfers.contains(where: { $0.file == file }),
            let path = track.source.addresses.first, let source = try? Descriptor(Path(path), flags: O_RDONLY)
        else { return }
        lseek(source.number, off_t(chunk * Wire.chunkSize), SEEK_SET)
        transfers.insert((file, source, chunk), at: isUrgent ? 0 : transfers.count)
    }

    mutating func keep(only files: [TrackFile?]) { transfers.removeAll { !files.contains($0.file) } }

    /// A few parts, and only when the last have left, so that after a skip the new track does not wait behind the old.
    mutating func send(through client: MQTTClient, topics: Topics) {
        for _ in 0..<4 where client.isConnected && !client.isBusy {
            guard let (file, source, number) = transfers.first else { return }
            let bytes = (try? source.read(upTo: Wire.chunkSize)) ?? []
            if !bytes.isEmpty { client.publish(bytes, to: topics.chunk(of: file.hash, String(number))) }
            transfers[0].next += 1
            if bytes.isEmpty || number + 1 == file.chunkCount { transfers.removeFirst() }
        }
    }
}
