extension Annotation.Colour {
    /// For what another program calls a colour. Nil for grey, and for a name that is none.
    package static func nearest(to name: String) -> Annotation.Colour? {
        switch name.lowercased() {
        case "yellow", "orange", "gold": return .yellow
        case "green", "olive", "lime": return .green
        case "blue", "cyan", "aqua", "teal": return .blue
        case "red", "pink": return .red
        case "purple", "violet", "magenta": return .purple
        default:
            let digits: Substring = name.dropFirst()
            guard name.hasPrefix("#"), [3, 6, 8].contains(digits.utf8.count) else { return nil }
            let levels: [Int] = digits.compactMap(\.hexDigitValue)
            guard levels.count == digits.utf8.count else { return nil }
            let parts: [Double] = (0..<3).map { Double(levels[levels.count == 3 ? $0 : 2 * $0]) / 15 }
            return nearest(red: parts[0], green: parts[1], blue: parts[2])
        }
    }

    /// By its hue. Each part is from 0 to 1. Nil for grey.
    package static func nearest(red: Double, green: Double, blue: Double) -> Annotation.Colour? {
        let most: Double = max(red, green, blue)
        let spread: Double = most - min(red, green, blue)
        guard spread > 0.05, spread.isFinite else { return nil }
        let sixths: Double =
            most == red
            ? (green - blue) / spread : most == green ? 2 + (blue - red) / spread : 4 + (red - green) / spread
        switch (sixths * 60 + 360).truncatingRemainder(dividingBy: 360) {
        case 22..<72: return .yellow
        case 72..<165: return .green
        case 165..<255: return .blue
        case 255..<318: return .purple
        default: return .red
        }
    }
}
