import Support

/// Chinese or Japanese that is set in columns by placing each character, which poppler reads across.
struct VerticalText {
    /// In sizes: how far the next character of a column or a line may be.
    private static let steps: ClosedRange<Double> = 0.7...1.35
    /// In sizes: how far a character may stand from its column's middle.
    private static let sway: Double = 0.3

    /// From the right, each turned into a line.
    private(set) var columns: [Glyph] = []
    /// What does run across, such as a running head.
    private(set) var rest: [Glyph] = []

    /// Nil unless most of the page is like that.
    init?(_ glyphs: [Glyph]) {
        let wideCount = glyphs.count(where: \.isWide)
        guard wideCount >= 3, wideCount * 2 > glyphs.count(where: { $0.value > 0x20 }) else { return nil }
        let across = zip(glyphs, glyphs.dropFirst()).filter { $0.isWide && $1.isWide && Self.abut($0, $1) }.count
        guard across * 2 < wideCount else { return nil }

        var loose: [Glyph] = []
        for line in glyphs.split(whereSeparator: { $0.value == 0x0A }) {
            let printed = line.filter { !$0.isSpace }
            let links = zip(printed, printed.dropFirst()).count { Self.abut($0, $1) }
            if links >= 2 && links * 2 > printed.count { rest += line + [.lineEnd] } else { loose += printed }
        }
        let stacks = Self.stacks(of: loose)
        let down = stacks.flatMap { stack in
            zip(stack, stack.dropFirst()).filter { $0.isWide && $1.isWide }
                .map { ($1.box.middle - $0.box.middle) / max(1, $0.box.width) }
        }.filter(Self.steps.contains).sorted()
        guard down.count * 2 > wideCount, down[down.count / 2] < Self.stepAcross(in: glyphs) else { return nil }
        columns = stacks.flatMap { Self.turned($0) + [.lineEnd] }
    }

    var fragments: [Fragment] {
        Fragment.split(columns)
            + Fragment.split(rest).map { fragment in
                var apart = fragment
                apart.standsApart = true
                return apart
            }
    }

    private static func abut(_ first: Glyph, _ second: Glyph) -> Bool {
        abs(second.box.left - first.box.right) < first.box.height * 0.1
            && abs(second.box.bottom - first.box.bottom) < first.box.height * 0.1
            && abs(second.box.height - first.box.height) < first.box.height * 0.2
    }

    /// The usual step to the character on the right, in sizes. In spaced-out lines it is less than the step down.
    private static func stepAcross(in glyphs: [Glyph]) -> Double {
        let wide = glyphs.filter(\.isWide)
        let steps = zip(wide, wide.dropFirst()).filter { abs($0.box.bottom - $1.box.bottom) < 0.1 }
            .map { abs($1.box.left - $0.box.left) / max(1, $0.box.width) }.sorted()
        return steps[safe: steps.count / 2] ?? .infinity
    }

    private static func stacks(of glyphs: [Glyph]) -> [[Glyph]] {
        var stacks: [[Glyph]] = []
        for glyph in glyphs.sorted(by: { $0.box.centre > $1.box.centre }) {
            if let last = stacks.last?.last,
                last.box.centre - glyph.box.centre < min(last.box.height, glyph.box.height) * sway
            {
                stacks[stacks.count - 1].append(glyph)
            } else {
                stacks.append([glyph])
            }
        }
        return stacks.map { $0.sorted { ($0.box.bottom, $0.box.left) < ($1.box.bottom, $1.box.left) } }
    }

    private static func turned(_ stack: [Glyph]) -> [Glyph] {
        guard let model = (stack.first(where: \.isWide) ?? stack.first)?.box else { return [] }
        let half = (stack.contains(where: \.isWide) ? model.width : model.height) / 2
        var line = stack.map { glyph in
            let middle = glyph.box.middle
            return Glyph(
                value: glyph.value,
                box: Box(
                    left: middle - half, top: -model.centre - half, right: middle + half, bottom: half - model.centre))
        }
        // Spacing within a column must not divide it.
        for index in line.indices.dropLast() where (0..<half).contains(line[index + 1].box.left - line[index].box.right)
        {
            line[index].box.right = line[index + 1].box.left
        }
        return line
    }
}
