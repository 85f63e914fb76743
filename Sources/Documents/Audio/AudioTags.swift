import Model
import Support

/// What an audio file holds besides its sound, as it is written there.
package struct AudioTags: Sendable {
    /// The values of each field, by TagLib's name for it, such as `ALBUMARTIST`.
    package var fields: [String: [String]] = [:]
    /// The texts outside ASCII that claim to be Latin-1. Each character is one of their bytes.
    package var latin1: Set<String> = []
    /// The entries of its SYLT frame: lines, or syllables.
    package var timed: [Lyrics.TimedLine] = []
    package var milliseconds: Int = 0
    package var fingerprint: String = ""
    package var hasCover: Bool = false

    package init() {}
}

extension AudioTags: WorkerReply {
    init(from message: inout Message) {
        fields = Dictionary(message.takeList { ($0.takeText(), $0.takeList { $0.takeText() }) }) { first, _ in first }
        latin1 = Set(message.takeList { $0.takeText() })
        timed = message.takeList { Lyrics.TimedLine(milliseconds: max(0, $0.takeNumber()), text: $0.takeText()) }
        milliseconds = max(0, message.takeNumber())
        fingerprint = message.takeText()
        hasCover = message.takeFlag()
    }

    func write(to message: inout Message) {
        message.add(list: fields) { message, field in
            message.add(field.key)
            message.add(list: field.value) { $0.add($1) }
        }
        message.add(list: latin1) { $0.add($1) }
        message.add(list: timed) { message, entry in
            message.add(entry.milliseconds)
            message.add(entry.text)
        }
        message.add(milliseconds)
        message.add(fingerprint)
        message.add(hasCover)
    }
}
