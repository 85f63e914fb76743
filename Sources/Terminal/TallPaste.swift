import CReadline
import Glibc
import Support
import TextTools

/// readline cannot draw more than a screenful. So the start of a taller paste is taken out of its hands, printed
/// once, and put in front of the line again when that is entered.
struct TallPaste {
    /// With its last line break.
    private(set) var held: String = ""
    private var prompt: String

    private var gnu: ReadlineSymbols { Readline.symbols }

    init(prompt: String = "") { self.prompt = prompt }

    /// To be called when a paste has been inserted, and before it is drawn.
    mutating func holdWhatDoesNotFit() {
        let bytes = Array(UnsafeRawBufferPointer(start: gnu.rl_line_buffer.pointee, count: Int(gnu.rl_end.pointee)))
        guard !fitsScreen(bytes[...]) else { return }
        let lastLine: Int = bytes.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? 0
        let count: Int = fitsScreen(bytes[lastLine...]) ? lastLine : bytes.count
        let text = String(losslessBytes: Array(bytes.prefix(count)))
        _ = gnu.rl_clear_visible_line()
        Readline.write(prompt + text.lines.map { String($0).sanitized + "\n" }.joined())
        held += text
        prompt = ""
        let point: Int32 = max(0, gnu.rl_point.pointee - Int32(clamping: count))
        _ = gnu.rl_delete_text(0, Int32(clamping: count))
        gnu.rl_free_undo_list()
        gnu.rl_point.pointee = point
        gnu.rl_mark.pointee = point
        _ = gnu.rl_set_prompt("")
        _ = gnu.rl_forced_update_display()
    }

    private func fitsScreen(_ bytes: ArraySlice<UInt8>) -> Bool {
        var rows: Int32 = 0
        var columns: Int32 = 0
        gnu.rl_get_screen_size(&rows, &columns)
        let needed: Int = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).reduce(0) {
            // A tab takes up to eight columns.
            let width = String(decoding: $1, as: UTF8.self).displayWidth + 8 * $1.count { $0 == UInt8(ascii: "\t") }
            return $0 + 1 + width / max(1, Int(columns))
        }
        // One row is for the prompt, which may push the first line over the edge.
        return needed + 1 < max(3, Int(rows))
    }
}
