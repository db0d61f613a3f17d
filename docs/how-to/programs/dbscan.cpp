// Usage: dbscan POINTS_FILE EPS MIN_PTS. Prints one label for each point.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using Points = std::vector<std::vector<double>>;
const long NOISE = -1;

Points read_points(const char* path) {
    Points points;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line);
        points.emplace_back();
        // strtod reads the tiniest numbers too, which stod refuses.
        for (std::string cell; std::getline(cells, cell, ',');)
            points.back().push_back(std::strtod(cell.c_str(), nullptr));
    }
    return points;
}

std::vector<size_t> neighbours(const Points& points, size_t p, double eps) {
    std::vector<size_t> found;
    for (size_t q = 0; q < points.size(); q++) {
        double square = 0;
        for (size_t axis = 0; axis < points[p].size(); axis++) {
            double gap = points[p][axis] - points[q][axis];
            square += gap * gap;
        }
        if (square <= eps * eps) found.push_back(q);
    }
    return found;
}

// Replace this with your own. A cluster's label is its first core row.
std::vector<long> cluster(const Points& points, double eps, size_t min_pts) {
    std::vector<long> labels(points.size(), NOISE);
    for (size_t first = 0; first < points.size(); first++) {
        if (labels[first] != NOISE) continue;
        std::vector<size_t> waiting{first};
        while (!waiting.empty()) {
            auto near = neighbours(points, waiting.back(), eps);
            waiting.pop_back();
            if (near.size() < min_pts) continue;  // not core
            for (size_t q : near) {
                if (labels[q] != NOISE) continue;
                labels[q] = first;
                waiting.push_back(q);
            }
        }
    }
    return labels;
}

int main(int argc, char** argv) {
    if (argc != 4 || !std::ifstream(argv[1])) {
        std::cerr << "give a file of points, eps and min_pts\n";
        return 2;
    }
    double eps = std::strtod(argv[2], nullptr);
    size_t min_pts = std::stoull(argv[3]);
    for (long label : cluster(read_points(argv[1]), eps, min_pts))
        std::cout << label << '\n';
}
