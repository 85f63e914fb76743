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

    /// The same for lyrics that differ only in case, spacing and time stamps.
    package var fingerprint: String {
        let lowered = text.isASCII ? text : text.lowercased().composed.filter { !$0.isWhitespace }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(lowered.utf8.count)
        for byte in lowered.utf8 where byte > 0x20 { bytes.append(byte &- 0x41 < 26 ? byte | 0x20 : byte) }
        return String(Digest.of(bytes).prefix(32))
    }
}
