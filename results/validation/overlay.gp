# Draws each peer's runs as marks on Anax's curves, into figures/. Needs gnuplot 5.4.
set datafile separator comma
set terminal svg size 900,600 font "Helvetica,14" noenhanced background "white"
set style line 1 linecolor "#0072B2" linewidth 1.5 pointtype 6 dashtype solid
set style line 2 linecolor "#D55E00" linewidth 1.5 pointtype 4 dashtype (6,3)
set style line 3 linecolor "#009E73" linewidth 1.5 pointtype 8 dashtype solid
set style line 4 linecolor "#CC79A7" linewidth 1.5 pointtype 12 dashtype (2,2)
set tics nomirror out scale 0.5
set xrange [0:1.04]
set xtics 0.2 offset 0,0.3
set clip two

ROUTINGS = "min valiant ugal pb"
array NAMES[4] = ["fogsim2014_h3", "fogsim2021_h2", "booksim_h2", "booksim_h3"]
array PEERS[4] = ["FOGSim 2014", "FOGSim 2021", "BookSim", "BookSim"]
array SIZES[4] = [3, 2, 2, 3]

# The offset is empty under uniform traffic.
is_point(h, routing, offset) = column("h") == h && strcol("routing") eq routing && \
    strcol("adv_offset") eq offset

do for [figure = 1:|NAMES|] {
    peer = PEERS[figure]
    h = SIZES[figure]
    is_booksim = peer eq "BookSim"
    columns = is_booksim ? 2 : 3
    set output "figures/".NAMES[figure].".svg"
    set multiplot layout 2,columns margins 0.11,0.98,0.13,0.83 spacing 0.025,0.04 \
        title sprintf("Anax (lines) and %s (marks) at h=%d", peer, h)
    do for [panel = 0:2 * columns - 1] {
        is_top = panel < columns
        is_left = panel % columns == 0
        offset = is_left ? "" : panel % columns == 1 ? "1" : "".h
        result = is_top ? "accepted_load" : "latency_mean"

        unset logscale y
        set autoscale y
        curves = ""
        do for [style = 1:words(ROUTINGS)] {
            routing = word(ROUTINGS, style)
            if (is_booksim && routing ne "min" && routing ne "ugal") { continue }
            eval sprintf("set table $anax%d separator comma", style)
            plot "results.csv" using "load":result with table \
                if (strcol("series") eq peer && is_point(h, routing, offset))
            eval sprintf("set table $peer%d separator comma", style)
            plot (is_booksim ? "booksim.csv" : "fogsim.csv") using "load":result with table \
                if (is_point(h, routing, offset) && (is_booksim ? column("internal_speedup") == 1 \
                    : strcol("fogsim_release") eq word(peer, 2)))
            unset table
            curves = curves.sprintf(", $anax%d smooth unique linestyle %d notitle", style, style)
            eval sprintf("marks = |$peer%d|", style)
            if (marks > 0) {
                curves = curves.sprintf(", $peer%d linestyle %d notitle", style, style)
            }
            curves = curves.sprintf(", keyentry with linespoints linestyle %d title '%s'", style, routing)
        }

        if (is_top) {
            set title (is_left ? "uniform" : "adv_global, adv_offset=".offset) offset 0,-0.5
            set yrange [0:0.7]
            set ytics 0.2
        } else {
            unset title
            set logscale y
            set yrange [100:6400]
            set ytics (100, 200, 400, 800, 1600, 3200)
        }
        set format x (is_top ? "" : "%g")
        set format y (is_left ? "%g" : "")
        set xlabel (is_top ? "" : "Offered load (phits/node/cycle)")
        set ylabel (!is_left ? "" : is_top ? "Accepted (phits/node/cycle)" : "Mean latency (cycles)")
        if (panel == 0) { set key at screen 0.53,0.93 center top vertical maxrows 1 } else { unset key }
        eval "plot ".curves[3:]
    }
    unset multiplot
}
