import Support
import TextTools

/// A song's words, with the time of each line where that is known.
package struct Lyrics: Equatable, Sendable {
    package struct TimedLine: Equatable, Sendable {
        /// From the start of the song.
        package var milliseconds: Int
        package var text: String

        package init(milliseconds: Int, text: String) {
            self.milliseconds = milliseconds
            self.text = text
        }

        package var seconds: Double { Double(milliseconds) / 1000 }
    }

    /// Plain text, with no time stamps.
    package var text: String
    /// In time order; empty unless the lyrics are timed.
    package var timedLines: [TimedLine]

    package init(text: String, timedLines: [TimedLine] = []) {
        self.text = text
        self.timedLines = timedLines
    }

    /// - Parameter timing: As `timing` gives it.
    package init(text: String, timing: JSON) {
        self.text = text
        timedLines = (timing.array ?? []).compactMap { pair in
            guard let time = pair.array?.first?.int, let text = pair.array?.last?.string else { return nil }
            return TimedLine(milliseconds: time, text: text)
        }
    }

    /// The timed lines as they are stored: `[[milliseconds, text], …]`.
    package var timing: JSON { .array(timedLines.map { [JSON($0.milliseconds), JSON($0.text)] }) }

    /// The same for lyrics that differ only in case, spacing and time stamps.
    package var fingerprint: String {
        var lowered = text.isASCII ? text : text.lowercased().composed.filter { !$0.isWhitespace }
        let bytes = lowered.withUTF8 { source in
            [UInt8](unsafeUninitializedCapacity: source.count) { bytes, count in
                for byte in source {
                    bytes[count] = byte.lowercased
                    count += byte > 0x20 ? 1 : 0
                }
            }
        }
        return String(Digest.of(bytes).prefix(32))
    }
}
