import CQREncode

/// A QR code of half blocks, two rows of it to a line.
package struct QRCode {
    /// Scanners need a light border.
    private static let border: Int = 2

    private let width: Int
    private let isDark: [Bool]

    /// Nil without libqrencode, or if the text is too long for a code.
    package init?(_ text: String) {
        var functions: QRFunctions = QRFunctions()
        guard shelf_load_qrencode(&functions) == nil,
            let code = functions.QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L)
        else { return nil }
        defer { functions.QRcode_free(code) }
        width = Int(code.pointee.width)
        isDark = UnsafeBufferPointer(start: code.pointee.data, count: width * width).map { $0 & 1 == 1 }
    }

    /// The light parts are drawn. In colour they are white on black, whatever the terminal's own colours are.
    package func print(on console: Console) throws {
        let span: Range<Int> = -Self.border..<width + Self.border
        let (start, end): (String, String) = console.usesColour ? ("\u{1B}[97;40m", "\u{1B}[0m") : ("", "")
        for row in stride(from: span.lowerBound, to: span.upperBound, by: 2) {
            let cells: [String] = span.map {
                ["█", "▀", "▄", " "][(dark($0, row) ? 2 : 0) + (dark($0, row + 1) ? 1 : 0)]
            }
            try console.write(Array("  \(start)\(cells.joined())\(end)\n".utf8))
        }
    }

    private func dark(_ column: Int, _ row: Int) -> Bool {
        (0..<width).contains(column) && (0..<width).contains(row) && isDark[row * width + column]
    }
}
