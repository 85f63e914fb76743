import Support
import TextTools

extension Item {
    /// What makes two items of a kind the same: a file's hash, the lyrics, or the address.
    package var contentKey: String? {
        switch content {
        case .book(let book): book.file?.hash
        case .song(let song): song.lyrics.text.isEmpty ? song.audio?.hash : song.lyrics.fingerprint
        case .station, .video: url
        }
    }

    /// The same for items whose titles and creators differ only in case, accents and the creators' order.
    package var workKey: String {
        String(Digest.of(([title.folded] + creators.map(\.folded).sorted()).joined(separator: "\n")).prefix(20))
    }
}
