import Support
import TextTools

/// Gathers the glyphs of one fragment after another, and measures them on the way.
struct FragmentBuilder {
    private let isPageRightToLeft: Bool
    private(set) var pitch: Double = 0
    private var bytes: [UInt8] = []
    private var last: Box = Box(left: 0, top: 0, right: 0, bottom: 0)
    /// The outer left and right, and the sums of the tops and bottoms.
    private var extent: Box = Box(left: 0, top: 0, right: 0, bottom: 0)
    private var count: Int = 0
    private var stackedCount: Int = 0
    private var ideographCount: Int = 0
    private var letterHeight: Double = .infinity
    private var hasRightToLeft: Bool = false
    private var firstWordEnd: Double?
    private var lastWordStart: Double?
    private var isAfterSpace: Bool = false
    private var isOneLetter: Bool = false
    private var isPlain: Bool = true
    private var isUniform: Bool = true
    private var hasNarrow: Bool = false
    private var hasWide: Bool = false

    init(isPageRightToLeft: Bool) { self.isPageRightToLeft = isPageRightToLeft }

    var provesFixedPitch: Bool { isUniform && hasNarrow && hasWide && count >= 3 }

    /// Poppler puts nothing between the cells of a table, so a gap where it has no space is enough.
    func ends(before glyph: Glyph) -> Bool {
        guard count > 0, !glyph.isSpace, !isStacked(glyph.box), !glyph.isMark else { return false }
        let height = max(last.height, glyph.box.height)
        let gap = max(glyph.box.left - last.right, last.left - glyph.box.right - height)
        // A dropped initial, which poppler has put on the last of the lines beside it.
        if isOneLetter && last.height > glyph.box.height * 2.2 && glyph.isCased { return true }
        if provesFixedPitch && gap > pitch * 1.5 { return true }
        return gap > height * (isAfterSpace ? 0.9 : 0.3) || abs(glyph.box.bottom - last.bottom) > height * 0.7
    }

    mutating func add(_ glyph: Glyph) {
        if glyph.isSpace {
            isAfterSpace = count > 0
            return
        }
        if count > 0 && (isAfterSpace || glyph.value >= 0x2E80) && firstWordEnd == nil { firstWordEnd = last.right }
        if isAfterSpace {
            bytes.append(0x20)
            lastWordStart = glyph.box.left
        }
        isAfterSpace = false
        append(glyph.value)
        if count > 0 && glyph.isMark {
            // Poppler shares a letter's width with its accent.
            last.right = max(last.right, glyph.box.right)
            extent.right = max(extent.right, last.right)
            isUniform = false
            return
        }
        if count == 0 { extent = Box(left: glyph.box.left, top: 0, right: glyph.box.right, bottom: 0) }
        if count > 0 && isStacked(glyph.box) { stackedCount += 1 }
        extent.left = min(extent.left, glyph.box.left)
        extent.right = max(extent.right, glyph.box.right)
        extent.top += glyph.box.top
        extent.bottom += glyph.box.bottom
        count += 1
        last = glyph.box
        isOneLetter = count == 1 && glyph.isCased
        if glyph.value >= 0x2E80 { ideographCount += 1 }
        if glyph.isRightToLeft { hasRightToLeft = true }
        if (glyph.value | 0x20) &- 0x61 < 26 { letterHeight = min(letterHeight, glyph.box.height) }
        if isUniform && glyph.value < 0x2000 { measurePitch(of: glyph) }
    }

    mutating func finish() -> Fragment? {
        guard count > 0 else { return nil }
        defer { self = FragmentBuilder(isPageRightToLeft: isPageRightToLeft) }
        let raw = String(decoding: bytes, as: UTF8.self)
        let isTurned = hasRightToLeft && (isPageRightToLeft || raw.isMostlyRightToLeft)
        let ordered = hasRightToLeft ? raw.inReadingOrder(isRightToLeft: isTurned) : raw
        var text = (isPlain ? raw : ordered.singleLine).shorteningLeaders
        if ideographCount > 2 { text = text.closingLetterSpacing }
        guard !text.isEmpty else { return nil }
        let hasLeader = text.utf8.count * 2 < raw.utf8.count
        let bottom = extent.bottom / Double(count)
        let top = min(extent.top / Double(count), bottom - 1)
        return Fragment(
            text: text, box: Box(left: extent.left, top: top, right: extent.right, bottom: bottom), glyphCount: count,
            letterHeight: max(1, min(letterHeight, bottom - top)),
            firstWordWidth: isTurned
                ? extent.right - (lastWordStart ?? extent.left) : (firstWordEnd ?? extent.right) - extent.left,
            pitch: isUniform && pitch > 1 && ideographCount * 5 < count * 2 && !hasLeader ? pitch : nil,
            standsApart: stackedCount * 2 > count)
    }

    private func isStacked(_ box: Box) -> Bool {
        abs(box.left - last.left) < 0.01 && abs(box.right - last.right) < 0.01 && box.top != last.top
    }

    private mutating func measurePitch(of glyph: Glyph) {
        if pitch == 0 { pitch = glyph.box.width }
        isUniform = abs(glyph.box.width - pitch) <= pitch * 0.01
        switch Unicode.Scalar(UInt8(clamping: glyph.value)) {
        case "i", "l", "j", "t", "f", "r", "I", ".", ",", ":", ";", "(", ")", "[", "]", "-": hasNarrow = true
        case "a"..."q", "u"..."y", "A"..."H", "K"..."Z", "0"..."9": hasWide = true
        default: break
        }
    }

    /// Common letters and punctuation that are no spaces or controls, and that composing leaves as they are.
    private static func needsNoCleaning(_ value: UInt32) -> Bool {
        switch value {
        case 0xA1...0x17F, 0x391...0x3C9, 0x400...0x482, 0x2012...0x2027, 0x3001...0x3029, 0x3041...0x3096,
            0x30A1...0x30FF, 0x4E00...0x9FFF, 0xFF01...0xFF5E:
            true
        default: false
        }
    }

    private mutating func append(_ value: UInt32) {
        switch value {
        case 0x21...0x7E: bytes.append(UInt8(truncatingIfNeeded: value))
        case 0x2010, 0x2011: bytes.append(UInt8(ascii: "-"))
        case 0xFB00...0xFB06: bytes += Glyph.latinLigatures[Int(value - 0xFB00)].utf8
        default:
            // TeX puts accents on a dotless i.
            if (0x300...0x36F).contains(value) && bytes.suffix(2).elementsEqual("ı".utf8) {
                bytes.replaceSubrange((bytes.count - 2)..., with: "i".utf8)
            }
            if !Self.needsNoCleaning(value) { isPlain = false }
            UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { bytes.append($0) }
        }
    }
}
